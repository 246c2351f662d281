import asyncio

from bot.clock import Clock

START = 1_800_000_000.0


class ManualClock(Clock):
    """Moves only when told to."""

    def __init__(self):
        self._elapsed = 0.0
        self._epoch = START
        self._drift = 0.0
        self._sleepers = []

    def now(self):
        return self._epoch + self._elapsed

    def monotonic(self):
        return self._elapsed

    async def sleep(self, seconds):
        woken = asyncio.get_running_loop().create_future()
        self._sleepers.append((self._elapsed + seconds, woken))
        await woken

    async def drift_over(self, seconds):
        before = self._drift
        await self.sleep(seconds)
        return self._drift - before

    def advance(self, seconds):
        """Time passes, as if the process had been running all along."""
        self._elapsed += seconds
        sleepers, self._sleepers = sorted(self._sleepers, key=lambda sleeper: sleeper[0]), []
        for until, woken in sleepers:
            if until > self._elapsed:
                self._sleepers.append((until, woken))
            elif not woken.done():
                woken.set_result(None)

    def pause(self, seconds):
        """Time passes while the process is frozen."""
        self._drift += seconds
        self.advance(seconds)

    def set_by(self, seconds):
        """The machine's clock is set, and no time passes."""
        self._drift += seconds
        self._epoch += seconds
