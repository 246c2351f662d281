"""Rings the games' alarms, and stops their clocks while the players cannot answer."""

import asyncio
from collections.abc import Callable

import structlog

from bot.hosting.change import RoomChange
from bot.hosting.runner import GameRunner
from bot.mafia.commands import Alarm, Grace
from bot.mafia.schedule import due
from bot.mafia.state import FORMAT_VERSION
from bot.store.database import Transaction

log = structlog.get_logger()

# A minute, and time for the first messages to arrive.
GRACE = 65
_EVERY = 0.5
_BATCH = 16
_GRACE_RECORD = "grace until"


class Timekeeper:
    def __init__(self, runner: GameRunner, in_outage: Callable[[], bool]) -> None:
        self._runner = runner
        self._in_outage = in_outage

    async def run(self) -> None:
        interrupted = False
        while True:
            try:
                if self._in_outage():
                    interrupted = True
                elif interrupted:
                    await self.resume()
                    interrupted = False
                elif await self._ring_due() == _BATCH:
                    continue
            except Exception as error:
                log.error("deadlines unavailable", error=error)
                interrupted = True
            await self._runner.clock.sleep(_EVERY)

    async def resume(self) -> None:
        """Gives every running phase a minute at least, on all workers. Telegram has dropped old presses."""
        now = self._runner.clock.now()

        def record(tx: Transaction) -> None:
            tx.records.put(_GRACE_RECORD, value=now + GRACE)
            # Each takes the grace on its next turn; this one lets its board show the new deadline.
            tx.rooms.hasten(due_before=now + GRACE, to=now)

        await self._runner.database.transact(record)
        self._runner.grace_until = now + GRACE

    async def _ring_due(self) -> int:
        runner, now = self._runner, self._runner.clock.now()
        grace_until, keys = await runner.database.transact(
            lambda tx: (tx.records.get(_GRACE_RECORD), tx.rooms.due(now, FORMAT_VERSION, _BATCH))
        )
        runner.grace_until = max(runner.grace_until, grace_until or 0)
        await asyncio.gather(*(runner.change_if_any(key, _ring) for key in keys))
        return len(keys)


def _ring(change: RoomChange) -> None:
    tick = due(change.room.game, change.now)
    if tick is None:
        return
    if tick.alarm not in (Alarm.DEADLINE, Alarm.COMPUTERS) or not change.tx.outbox.has_unsent_prompt(
        change.key
    ):
        change.play(tick)
    elif tick.alarm is Alarm.DEADLINE:
        change.play(Grace(change.now + GRACE))
    else:
        # Computer players would otherwise run ahead of what the people have been shown.
        change.not_due_before = change.now + 1
