"""Finds a room, locks it, lets an action change it, and saves the outcome: all in one transaction."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import structlog
from markupsafe import Markup

from bot import metrics
from bot.clock import Clock
from bot.hosting.change import Narrator, RoomChange, closing_edits
from bot.hosting.clock_steps import follow_clock
from bot.hosting.messages import Keyboard
from bot.hosting.room import NewerFormatError, Room, UnreadableRoomError, is_personal, load_room
from bot.mafia import Grace, Touch
from bot.store.database import Database, Transaction
from bot.store.errors import StoreError
from bot.store.rooms import LookupTakenError, RoomLookup

T = TypeVar("T")
log = structlog.get_logger()

Action = Callable[[RoomChange], T]
Opening = Callable[[Transaction], Room]

# A minute, and time for the first messages to arrive.
GRACE = 65
_TRIES = 10


class DeniedError(Exception):
    """Raised by an action to change nothing. `html` tells the sender why."""

    def __init__(self, html: Markup, keyboard: Keyboard | None = None) -> None:
        self.html = html
        self.keyboard = keyboard
        """What they can do instead, for an answer that is a message."""


class NoRoomError(Exception):
    pass


class SeatedElsewhereError(Exception):
    pass


class _LookupMovedError(Exception):
    """The lookup was closed while we waited for the room's lock."""


class _GameError(Exception):
    def __init__(self, key: bytes) -> None:
        self.key = key


_NO_FAULT_OF_THE_GAME = (
    StoreError,
    NewerFormatError,
    UnreadableRoomError,
    NoRoomError,
    DeniedError,
    LookupTakenError,
    _LookupMovedError,
)


class GameRunner:
    def __init__(self, database: Database, narrator: Narrator, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.on_queued: Callable[[Iterable[bytes]], None] = lambda _chats: None
        self.grace_until = 0.0
        """After a restart or an outage, no game's clock runs out before this."""
        self.narrator = narrator

    async def look(self, lookup: RoomLookup) -> Room | None:
        """A copy to read, which may be out of date at once."""
        return await self.database.briefly(partial(_read, lookup))

    async def look_at_listings(self, lookups: list[RoomLookup]) -> list[Room | None]:
        """A room that cannot be read loses its listing, which it would keep from every other."""

        def read(tx: Transaction, lookup: RoomLookup) -> Room | None:
            try:
                return _read(lookup, tx)
            except UnreadableRoomError as error:
                tx.rooms.remove_lookups(error.key, [lookup])
                return None

        return await self.database.transact(lambda tx: [read(tx, lookup) for lookup in lookups])

    async def discard(self, key: bytes) -> None:
        """Deletes a room without reading it."""
        await self.database.transact(partial(_delete, key))

    async def change(
        self,
        where: RoomLookup | bytes,
        action: Action[T],
        update_id: int | None = None,
        opening: Opening | None = None,
    ) -> T | None:
        """Acts on the room behind a lookup or key, or on the one that `opening` makes if there is none.

        Gives None when the update was counted before, or when the game failed and was ended.
        """
        for _ in range(_TRIES):
            try:
                outcome, chats = await self.database.transact(
                    partial(self._transact_change, where, action, update_id, opening)
                )
            except (LookupTakenError, _LookupMovedError) as error:
                if isinstance(error, LookupTakenError) and is_personal(error.lookup):
                    raise SeatedElsewhereError from None
                continue
            except _GameError as error:
                log.error("game failed", error=error.__cause__)
                metrics.GAME_ERRORS.inc()
                outcome, chats = None, await self.database.transact(partial(self._end_broken, error.key))
            self.on_queued(chats)
            if isinstance(outcome, DeniedError):
                raise outcome
            return outcome
        raise NoRoomError

    async def change_if_any(
        self, where: RoomLookup | bytes, action: Action[None], update_id: int | None = None
    ) -> None:
        with suppress(NoRoomError, UnreadableRoomError):
            await self.change(where, action, update_id)

    def _transact_change(
        self,
        where: RoomLookup | bytes,
        action: Action[T],
        update_id: int | None,
        opening: Opening | None,
        tx: Transaction,
    ) -> tuple[T | DeniedError | None, set[bytes]]:
        key = where if isinstance(where, bytes) else tx.rooms.find(where)
        is_new = key is None
        key = key or secrets.token_bytes(16)
        try:
            if not is_new:
                room = _lock(tx, key, where)
            elif opening:
                room = opening(tx)
                room.graced_until = self._grace_at(self.clock.now())
            else:
                raise NoRoomError
            if update_id is not None and not tx.rooms.note_update(key, update_id):
                return None, set()
            return self._act(
                RoomChange(tx, self.narrator, key, room, self.clock.now(), is_new=is_new), action
            )
        except _NO_FAULT_OF_THE_GAME:
            raise
        except Exception as error:
            raise _GameError(key) from error

    def _act(self, change: RoomChange, action: Action[T]) -> tuple[T | DeniedError, set[bytes]]:
        follow_clock(change.room, change.now)
        if change.room.graced_until < (until := self._grace_at(change.now)):
            change.room.graced_until = until
            if change.room.game.lapses_at < until:
                change.play(Touch())  # the silence was ours, so it must not close the game
            change.play(Grace(until))
        try:
            return action(change), change.save()
        except DeniedError as denial:
            if change.is_new:
                raise
            # The update's receipt is committed even so: sent again in a later phase, it might be accepted.
            return denial, set()

    def _grace_at(self, now: float) -> float:
        """The clock may just have been set back, and the timekeeper not have noticed yet."""
        return min(self.grace_until, now + GRACE)

    def _end_broken(self, key: bytes, tx: Transaction) -> set[bytes]:
        messages = []
        try:
            if room := load_room(tx, key, lock=True):
                messages = [
                    *closing_edits(room.shown),
                    *(message.queued() for message in self.narrator.apologise(room)),
                ]
        except StoreError:
            raise
        except Exception as error:
            log.error("apology failed", error=error)
        chats = tx.outbox.add(key, messages, self.clock.now())
        _delete(key, tx)
        return chats


def _delete(key: bytes, tx: Transaction) -> None:
    tx.outbox.retire_all(key)
    tx.rooms.delete(key)


def _read(lookup: RoomLookup, tx: Transaction) -> Room | None:
    key = tx.rooms.find(lookup)
    return load_room(tx, key, lock=False) if key else None


def _lock(tx: Transaction, key: bytes, where: RoomLookup | bytes) -> Room:
    room = load_room(tx, key, lock=True)
    if room and (isinstance(where, bytes) or where in room.lookups):
        return room
    raise NoRoomError if isinstance(where, bytes) else _LookupMovedError
