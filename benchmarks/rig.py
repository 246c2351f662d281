"""A bot in a process of its own, talking to a sandbox in this one, and the means to measure it."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

from aiohttp import ClientError, ClientSession

from bot.sandbox import World, api_app
from bot.settings import LOOPBACK
from bot.web.serving import listen, local_url, serving
from tests.support.balancer import Balancer
from tests.support.ports import free_port

ROOT = Path(__file__).parents[1]
DICEDON = ("-m", "bot", "run")
_START_SECONDS = 120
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
    """Yields once it is polling, on one core."""
    async with (
        serving_sandbox(world) as telegram,
        _process(folder, command, telegram | settings, _BOTS_CORE) as process,
    ):
        await asyncio.wait_for(world.updates.until_quiet(), _START_SECONDS)
        yield process


@asynccontextmanager
async def webhook_workers(
    world: World, folder: Path, count: int, **settings: str
) -> AsyncIterator[list[Process]]:
    """Behind a balancer, each on another core as far as the cores go."""
    balancer, workers = Balancer(), []
    async with (
        serving_sandbox(world) as telegram,
        balancer.serving() as public_url,
        AsyncExitStack() as stack,
    ):
        settings |= telegram | {"PUBLIC_URL": public_url, "HOST": LOOPBACK}
        for core in islice(cycle([_BOTS_CORE, *_OTHER_CORES]), count):
            workers.append(await stack.enter_async_context(_process(folder, DICEDON, settings, core)))
            await asyncio.wait_for(_until_healthy(workers[-1].url), _START_SECONDS)
            balancer.workers.append(workers[-1].url)
        yield workers


async def _until_healthy(url: str) -> None:
    while not await is_healthy(url):  # noqa: ASYNC110
        await asyncio.sleep(0.2)


async def is_healthy(url: str) -> bool:
    with suppress(ClientError):
        async with ClientSession() as session, session.get(f"{url}/health") as response:
            return response.ok
    return False


@asynccontextmanager
async def serving_sandbox(world: World) -> AsyncIterator[dict[str, str]]:
    """Yields the settings that point a bot at it."""
    with listen(LOOPBACK, 0) as listener:
        async with serving(api_app(world), listener):
            yield {"BOT_TOKEN": world.token, "TELEGRAM_API_URL": local_url(listener), "SEND_RATE": "0"}


@asynccontextmanager
async def _process(
    folder: Path, command: tuple[str, ...], settings: dict[str, str], core: int
) -> AsyncIterator[Process]:
    """It runs and logs in `folder`, where no `.env` can reach it."""
    port = free_port()
    environment = {"PYTHONPATH": str(ROOT), "DATA_DIR": str(folder), "PORT": str(port)} | settings
    with (folder / "log").open("a") as log:
        child = await asyncio.create_subprocess_exec(
            sys.executable, *command, cwd=folder, env=environment, stdout=log
        )
        os.sched_setaffinity(child.pid, [core])
        try:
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
