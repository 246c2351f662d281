"""The one source of time, so that tests can replace it."""

import asyncio
import time
from collections.abc import Collection
from typing import Any


class Clock:
    def now(self) -> float:
        """Seconds since the epoch: deadlines are stored, so they must mean the same after a restart."""
        return time.time()

    def monotonic(self) -> float:
        """For pacing and time-outs, which must not notice when the machine's clock is set."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def drift_over(self, seconds: float) -> float:
        """Sleeps, and says how far `now` is then from where it should be: the process paused, or was set."""
        expected = self.now() + seconds
        await self.sleep(seconds)
        return self.now() - expected

    async def wait_for_all(self, work: Collection[asyncio.Future[Any]], seconds: float) -> None:
        """Waits that long at most, and cancels none of it."""
        if unfinished := {each for each in work if not each.done()}:
            racers = [asyncio.create_task(asyncio.wait(unfinished)), asyncio.create_task(self.sleep(seconds))]
            try:
                await asyncio.wait(racers, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for racer in racers:
                    racer.cancel()
