import asyncio

from bot.clock import Clock

START = 1_800_000_000.0


class ManualClock(Clock):
    """Moves only when told to."""

    def __init__(self):
        self._now = START
        self._sleepers = []

    def now(self):
        return self._now

    async def sleep(self, seconds):
        woken = asyncio.get_running_loop().create_future()
        self._sleepers.append((self._now + seconds, woken))
        await woken

    def advance(self, seconds):
        self._now += seconds
        sleepers, self._sleepers = sorted(self._sleepers, key=lambda sleeper: sleeper[0]), []
        for until, woken in sleepers:
            if until > self._now:
                self._sleepers.append((until, woken))
            elif not woken.done():
                woken.set_result(None)
