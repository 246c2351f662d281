"""The one source of time, so that tests can replace it."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        """Seconds since the epoch: deadlines are stored, so they must mean the same after a restart."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
