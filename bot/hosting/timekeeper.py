"""Rings the games' alarms, and stops their clocks while the players cannot answer."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog

from bot.hosting.change import RoomChange
from bot.hosting.clock_steps import SMALLEST_STEP
from bot.hosting.room import NewerFormatError, UnreadableRoomError
from bot.hosting.runner import GRACE, GameRunner, NoRoomError
from bot.mafia import FORMAT_VERSION, Alarm, ComputerMoves, Crowd, Game, Grace, Said, due
from bot.players import computer_moves
from bot.store.database import Transaction
from bot.store.dispatch import Dispatch
from bot.store.errors import DamagedRowError

log = structlog.get_logger()

_EVERY = 0.5
_BATCH = 16
_SEATS_THOUGHT_INLINE = 15
_CLAIM_LASTS = 5
_NOTICED_DRIFT = 3
_REREAD_AFTER = 600
_NEWER_ROOM_WAITS = 2
_GRACE_RECORD = "grace until"
_WAIT_FOR_PROMPTS = (Alarm.DEADLINE, Alarm.REMINDER, Alarm.COMPUTERS)


class Timekeeper:
    def __init__(self, runner: GameRunner, in_outage: Callable[[], bool]) -> None:
        self._runner = runner
        self._in_outage = in_outage
        self._interrupted = False
        self._set_back = False
        self._checked_at = runner.clock.now()
        """Only what was due by then rings: the clock may have been set forward since."""
        self._checked = asyncio.Event()

    async def run(self) -> None:
        while True:
            self._checked.clear()
            try:
                if self._in_outage():
                    self._interrupted = True
                elif self._interrupted:
                    await self.resume()
                elif await self._ring_due() == _BATCH:
                    continue
            except Exception as error:
                log.error("deadlines unavailable", error=error)
                self._interrupted = True
            await self._checked.wait()

    async def watch_clock(self) -> None:
        """A pause of the process, or a setting of the machine's clock, counts as an outage."""
        runner = self._runner
        while True:
            drift = await runner.clock.drift_over(_EVERY)
            if abs(drift) > _NOTICED_DRIFT:
                log.warning("the clock jumped", seconds=round(drift))
                # At once, for the alarms and commands that are already on their way to a game.
                runner.grace_until = runner.clock.now() + GRACE
                self._interrupted = True
                self._set_back |= drift < 0
            self._checked_at = runner.clock.now()
            self._checked.set()

    async def start(self) -> None:
        """A worker that joins others has caused no outage."""
        database = self._runner.database
        if await database.dispatch(Dispatch.is_alone):
            await self.resume()
        else:
            self._runner.grace_until = await database.transact(_recorded_grace)
        await database.dispatch(Dispatch.announce)

    async def resume(self) -> None:
        """Gives every running phase a minute at least, on all workers. Telegram has dropped old presses."""
        now = self._runner.clock.now()

        def record(tx: Transaction) -> None:
            set_back = self._set_back or _recorded_grace(tx) > now + GRACE + SMALLEST_STEP
            tx.records.put(_GRACE_RECORD, value=now + GRACE)
            # Each takes the grace at its next change; this one lets its board show the new deadline.
            tx.rooms.hasten(due_before=math.inf if set_back else now + GRACE, to=now)

        await self._runner.database.transact(record)
        self._runner.grace_until, self._checked_at = now + GRACE, now
        self._interrupted = self._set_back = False

    async def _ring_due(self) -> int:
        runner, now = self._runner, self._checked_at
        grace_until, keys = await runner.database.transact(
            lambda tx: (
                _recorded_grace(tx),
                tx.rooms.claim_due(now, FORMAT_VERSION, _BATCH, now + _CLAIM_LASTS),
            )
        )
        if not self._set_back:
            runner.grace_until = max(runner.grace_until, grace_until)
        # One at a time, so that a person's request never waits behind a whole batch.
        for key in keys:
            await self._ring(key)
        return len(keys)

    async def _ring(self, key: bytes) -> None:
        runner = self._runner
        try:
            with suppress(NoRoomError):
                if game := await runner.change(key, partial(_ring, self._checked_at)):
                    # The room is not locked while they think.
                    moves = await _think(game)
                    await runner.change(key, partial(_move, moves))
        except NewerFormatError:
            # Its scenario is newer than ours. A worker that knows it will soon find it due again.
            await self._postpone(key, _NEWER_ROOM_WAITS)
        except UnreadableRoomError as error:
            log.error("room unreadable", error=error.__cause__)
            await self._postpone(key, _REREAD_AFTER)

    async def _postpone(self, key: bytes, seconds: float) -> None:
        until = self._runner.clock.now() + seconds
        await self._runner.database.transact(lambda tx: tx.rooms.postpone(key, until))


async def _think(game: Game) -> ComputerMoves:
    """A large table's look takes long enough to hold up everyone else's answers."""
    if len(game.living) > _SEATS_THOUGHT_INLINE:
        return await asyncio.to_thread(computer_moves, game)
    return computer_moves(game)


def _move(moves: ComputerMoves, change: RoomChange) -> None:
    events = change.play(moves)
    change.room.follow_talk(
        sum(isinstance(each, Said) and each.audience is Crowd.EVERYONE for each in events)
    )


def _recorded_grace(tx: Transaction) -> float:
    with suppress(DamagedRowError):
        return float(tx.records.get(_GRACE_RECORD) or 0)
    return 0


def _ring(checked_at: float, change: RoomChange) -> Game | None:
    """Gives the game if it is the computer players' turn to look at it."""
    now = min(checked_at, change.now)
    change.room.ring_countdown(now)
    tick = due(change.room.game, now)
    if tick is None:
        return None
    held_up = tick.alarm in _WAIT_FOR_PROMPTS and change.tx.outbox.has_unsent_prompt(change.key)
    if tick.alarm is Alarm.COMPUTERS:
        change.not_due_before = change.now + 1
        # They would otherwise run ahead of what the people have been shown.
        return None if held_up else change.room.game
    change.play(Grace(change.now + GRACE) if held_up else tick)
    return None
