"""Real `dicedon run` processes that are cheap to start, for killing.

Each is forked from a server that has imported the bot, and shares a clock that the benchmark can move on.
"""

import asyncio
import json
import multiprocessing
import os
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from ctypes import c_double
from itertools import cycle
from pathlib import Path

import bot.app  # noqa: F401  (for the fork server, which imports this module)
from benchmarks.rig import is_healthy, serving_sandbox
from bot.cli import main, run
from bot.clock import Clock
from bot.i18n import load_catalogues
from bot.sandbox import World
from bot.settings import LOOPBACK
from bot.web.manual.contents import manual_contents
from tests.support.balancer import Balancer
from tests.support.ports import free_port
from tests.support.postgres import SECRET_KEY
from tests.support.rows import rows_about_games
from tests.support.script import make_telegram_unreliable

PATIENCE = 140
_FAULTY_SHARE = 0.02
_LONGEST_FUSE = 0.3

Watcher = Callable[[], AbstractContextManager[object]]
"""Entered in each process, around the bot's whole life."""

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "psycopg", "tests.support.stage", "benchmarks.journal"])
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
    def __init__(self, folder: Path, clock: SharedClock, settings: dict[str, str], watcher: Watcher) -> None:
        port = free_port()
        self.url = f"http://{LOOPBACK}:{port}"
        self._arguments = (folder, clock, settings | {"PORT": str(port), "HOST": LOOPBACK}, watcher)
        self._process: multiprocessing.process.BaseProcess | None = None

    async def start(self) -> None:
        """Returns once it serves. A start that Telegram's faults defeat is made again, as a host would."""
        async with asyncio.timeout(120):
            while True:
                if self._process is None or not self._process.is_alive():
                    self._process = _FORKS.Process(target=_live, args=self._arguments, daemon=True)
                    self._process.start()
                if await is_healthy(self.url):
                    return
                await asyncio.sleep(0.02)

    def kill(self) -> None:
        """With SIGKILL."""
        if self._process:
            self._process.kill()
            self._process.join()


class Deployment:
    """One polling process on SQLite, or two webhook workers on PostgreSQL, behind an unreliable Telegram."""

    def __init__(self, folder: Path, database_url: str | None, chance: random.Random) -> None:
        self.folder = folder
        self.database = database_url or folder
        self.chance = chance
        self.clock = SharedClock()
        self.world = World(self.clock, flood_limits=False)
        self.counts = Counter[str]()
        self._database_url = database_url

    def __str__(self) -> str:
        return "two webhook workers on PostgreSQL" if self._database_url else "one polling process on SQLite"

    @asynccontextmanager
    async def running(self, watcher: Watcher = nullcontext) -> AsyncIterator[None]:
        """Before it stops, Telegram recovers and the bot has time to send what is left."""
        world, url, started = self.world, self._database_url, time.monotonic()
        async with AsyncExitStack() as stack:
            settings = await stack.enter_async_context(serving_sandbox(world))
            settings["DATA_DIR"] = str(self.folder)
            balancer = Balancer()
            if url:
                public_url = await stack.enter_async_context(balancer.serving())
                settings |= {"DATABASE_URL": url, "SECRET_KEY": SECRET_KEY, "PUBLIC_URL": public_url}
            victims = [Victim(self.folder, self.clock, settings, watcher) for _ in range(2 if url else 1)]
            self._victims = cycle(victims)
            for victim in victims:
                stack.callback(victim.kill)
                balancer.workers.append(victim.url)
                await victim.start()
            faults = make_telegram_unreliable(world, self.chance, _FAULTY_SHARE)
            yield
            world.faults.clear()
            give_up = time.monotonic() + PATIENCE
            while time.monotonic() < give_up:
                if not (world.updates.pending or rows_about_games(self.database)):
                    break
                await asyncio.sleep(0.5)
        self.counts += faults + Counter(seconds=round(time.monotonic() - started))

    async def kill_soon(self, after: float = 0) -> None:
        await asyncio.sleep(after + self.chance.uniform(0, _LONGEST_FUSE))
        victim = next(self._victims)
        victim.kill()
        self.counts["kills"] += 1
        self.counts["kills with updates unconfirmed"] += self.world.updates.pending > 0
        await victim.start()

    def report(self, subject: str, faults: dict[str, int]) -> bool:
        """Whether there were none of these, nor of the faults that any run can have."""
        events = map(json.loads, (self.folder / "log").read_text().splitlines())
        faults = faults | {
            "rows left": sum(rows_about_games(self.database).values()),
            "errors logged": sum(event["level"] in ("error", "critical") for event in events),
        }
        print(f"{subject}, {self}: {'FAILED' if any(faults.values()) else 'passed'}")
        for name, count in {**self.counts, **faults}.items():
            print(f"  {name:<32}{count:>6}", flush=True)
        return not any(faults.values())


def _live(folder: Path, clock: SharedClock, settings: dict[str, str], watcher: Watcher) -> None:
    """Runs in `folder`, where no `.env` can reach it, and logs there."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    with (folder / "log").open("a") as log:
        os.dup2(log.fileno(), 1)
    run.Clock = lambda: clock
    with watcher():
        main(["run"])
