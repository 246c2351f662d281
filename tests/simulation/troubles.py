"""What goes wrong and when: storms of crashes and errors, with calm between them for deadlines to pass."""

import asyncio
from collections import Counter
from enum import StrEnum


class Point(StrEnum):
    """Where a crash strikes. Nothing outside the process changes anywhere else."""

    IN_TRANSACTION = "crashes before a commit"
    AFTER_TRANSACTION = "crashes after a commit"
    BEFORE_CALL = "crashes before a call"
    IN_FLIGHT = "crashes with a call in flight"
    ANY_MOMENT = "crashes at any moment"


class Mishap(StrEnum):
    FLOOD = "429s"
    BAD_GATEWAY = "502s"
    LOST_ANSWER = "lost answers"
    SLOW_ANSWER = "slow answers"
    ROLLED_BACK = "transactions refused"
    COMMIT_UNHEARD = "commits reported as failed"


OF_CALLS = (Mishap.FLOOD, Mishap.BAD_GATEWAY, Mishap.LOST_ANSWER, Mishap.SLOW_ANSWER)
OF_TRANSACTIONS = (Mishap.ROLLED_BACK, Mishap.COMMIT_UNHEARD)
_SHARE_IN_STORM, _SHARE_IN_CALM = 0.08, 0.01
# Each start puts the deadlines off, so a game of many speeches needs calm in the end.
_STORMS = 5
_CRASHES_IN_STORM = (40, 140)
_CALM_SECONDS = (70, 130)
_LONGEST_FUSE = 2.5
_CLOCK_STEPS = (-3600, -40, -5, 5, 40, 3600)


class Troubles:
    def __init__(self, chance):
        self.counts = Counter()
        self.database_is_away = False
        self._chance = chance
        self._share = 0
        self._fatal_point, self._passes_left = None, 0

    def mishap(self, kinds):
        if self._chance.random() >= self._share:
            return None
        self.counts[kind := self._chance.choice(kinds)] += 1
        return kind

    def strikes(self, point):
        self._passes_left -= point is self._fatal_point
        return point is self._fatal_point and self._passes_left == 0

    async def run(self, machine):
        try:
            for _ in range(_STORMS):
                self._share = _SHARE_IN_STORM
                for _ in range(self._chance.randint(*_CRASHES_IN_STORM)):
                    await self._crash(machine)
                    self._repeat_update(machine.world.updates, machine.ledger.handled)
                self._share = _SHARE_IN_CALM
                await asyncio.sleep(self._chance.uniform(0, 20))
                await self._chance.choice([self._set_clock, self._lose_database, self._stay_down])(machine)
                await asyncio.sleep(self._chance.uniform(*_CALM_SECONDS))
            await asyncio.Event().wait()
        finally:
            self._share, self._fatal_point, self.database_is_away = 0, None, False

    async def _crash(self, machine):
        """At a chosen point, or at any moment if the bot does not pass that point soon."""
        process = await machine.process()
        self._fatal_point, self._passes_left = self._chance.choice(list(Point)), self._chance.randint(1, 8)
        await asyncio.wait([process.death], timeout=self._chance.uniform(0, _LONGEST_FUSE))
        self._fatal_point = None
        machine.kill(process, Point.ANY_MOMENT)

    def _repeat_update(self, updates, handled):
        """A recent one. After its game's end and a restart, a typed command would count as new."""
        if recent := [update for update in list(updates.log)[-30:] if update.id in handled]:
            updates.repeat(self._chance.choice(recent))
            self.counts["repeated updates"] += 1

    async def _set_clock(self, machine):
        machine.set_clock(self._chance.choice(_CLOCK_STEPS))
        self.counts["clock steps"] += 1

    async def _lose_database(self, _machine):
        self.counts["database outages"] += 1
        self.database_is_away = True
        await asyncio.sleep(self._chance.uniform(1, 30))
        self.database_is_away = False

    async def _stay_down(self, machine):
        """Updates come late, or never: Telegram keeps a press for 150 s."""
        self.counts["long stops"] += 1
        machine.down_for = self._chance.uniform(10, 200)
        machine.kill(await machine.process(), Point.ANY_MOMENT)
        await machine.process()
