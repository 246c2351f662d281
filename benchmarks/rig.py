"""A bot in a process of its own, talking to a sandbox in this one, and the means to measure it."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.sandbox import World, api_app
from bot.settings import LOOPBACK
from bot.web.serving import listen, local_url, serving
from tests.support.ports import free_port

ROOT = Path(__file__).parents[1]
DICEDON = ("-m", "bot", "run")
*_OTHER_CORES, _BOTS_CORE = sorted(os.sched_getaffinity(0))


def keep_off_the_bots_core() -> None:
    """For this process and the servers that it starts, which stand in for other machines."""
    os.sched_setaffinity(0, _OTHER_CORES or [_BOTS_CORE])


class Process:
    """Reads /proc, so these benchmarks need Linux."""

    def __init__(self, pid: int, port: int) -> None:
        self._folder = Path(f"/proc/{pid}")
        self.url = f"http://{LOOPBACK}:{port}"

    @property
    def cpu_seconds(self) -> float:
        user, system = (self._folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self) -> float:
        return int((self._folder / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


@asynccontextmanager
async def bot_process(
    world: World, folder: Path, command: tuple[str, ...] = DICEDON, **settings: str
) -> AsyncIterator[Process]:
    """Yields once it is polling, on one core. It runs and logs in `folder`, where no `.env` can reach it."""
    port = free_port()
    with listen(LOOPBACK, 0) as listener, (folder / "log").open("a") as log:
        environment = {
            "PYTHONPATH": str(ROOT),
            "BOT_TOKEN": world.token,
            "TELEGRAM_API_URL": local_url(listener),
            "DATA_DIR": str(folder),
            "PORT": str(port),
            "SEND_RATE": "0",
        }
        async with serving(api_app(world), listener):
            child = await asyncio.create_subprocess_exec(
                sys.executable, *command, cwd=folder, env=environment | settings, stdout=log
            )
            os.sched_setaffinity(child.pid, [_BOTS_CORE])
            try:
                await asyncio.wait_for(world.updates.until_quiet(), 120)
                yield Process(child.pid, port)
            finally:
                child.terminate()
                await child.wait()


async def at_rate(per_second: float, seconds: float, act: Callable[[], None]) -> None:
    """Keeps to the schedule however slow the answers are, as users would."""
    start = time.monotonic()
    for number in range(int(per_second * seconds)):
        await asyncio.sleep(start + number / per_second - time.monotonic())
        act()
