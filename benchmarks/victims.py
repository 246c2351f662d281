"""Real `dicedon run` processes that are cheap to start, for killing.

Each is forked from a server that has imported the bot, and shares a clock that the benchmark can move on.
"""

import asyncio
import multiprocessing
import os
import time
from ctypes import c_double
from pathlib import Path

from aiohttp import ClientError, ClientSession

import bot.app  # noqa: F401  (for the fork server, which imports this module)
from bot.cli import main, run
from bot.clock import Clock
from bot.i18n import load_catalogues
from bot.settings import LOOPBACK
from bot.web.manual.contents import manual_contents
from tests.support.ports import free_port

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "psycopg", "tests.support.stage"])
load_catalogues()
manual_contents()


class SharedClock(Clock):
    """Real time, and the jumps that spare the benchmark from sitting out deadlines."""

    def __init__(self) -> None:
        # No lock, which a killed process could take with it.
        self._ahead = _FORKS.RawValue(c_double, 0)

    def now(self) -> float:
        return time.time() + self._ahead.value

    async def drift_over(self, seconds: float) -> float:
        """A jump stands for time that has passed, which must earn the games no grace."""
        ahead = self._ahead.value
        return await super().drift_over(seconds) - (self._ahead.value - ahead)

    def jump(self, seconds: float) -> None:
        self._ahead.value += seconds


class Victim:
    def __init__(self, folder: Path, clock: SharedClock, settings: dict[str, str]) -> None:
        port = free_port()
        self.url = f"http://{LOOPBACK}:{port}"
        self._arguments = (folder, clock, settings | {"PORT": str(port), "HOST": LOOPBACK})
        self._process: multiprocessing.process.BaseProcess | None = None

    async def start(self) -> None:
        """Returns once it serves. A start that Telegram's faults defeat is made again, as a host would."""
        async with asyncio.timeout(120), ClientSession() as session:
            while True:
                if self._process is None or not self._process.is_alive():
                    self._process = _FORKS.Process(target=_live, args=self._arguments, daemon=True)
                    self._process.start()
                try:
                    async with session.get(f"{self.url}/health") as response:
                        if response.ok:
                            return
                except ClientError:
                    pass
                await asyncio.sleep(0.02)

    def kill(self) -> None:
        """With SIGKILL."""
        if self._process:
            self._process.kill()
            self._process.join()


def _live(folder: Path, clock: SharedClock, settings: dict[str, str]) -> None:
    """Runs in `folder`, where no `.env` can reach it, and logs there."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    with (folder / "log").open("a") as log:
        os.dup2(log.fileno(), 1)
    run.Clock = lambda: clock
    main(["run"])
