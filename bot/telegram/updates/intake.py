"""Handles each chat's updates in order and different chats side by side, and drops repeats."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import msgspec
import structlog
from aiogram.types import Update
from cachetools import FIFOCache

from bot import metrics
from bot.clock import Clock
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tasks import Tasks
from bot.telegram.updates.parsing import read_update
from bot.telegram.updates.router import TRIED_AGAIN, Router

log = structlog.get_logger()

_REMEMBERED_UPDATES = 10_000
_MAX_IN_CHAT = 1_000
_MAX_OVERALL = 4_000
_RETRY_EVERY = 2
# Nearly every handler ends within the first of these, and costs no write.
_HANDLER_PATIENCE = 0.1
# Many chats at once take turns at the CPU, and storing their updates would only make the bot busier.
_PATIENCE_FOR_EACH_CHAT = 0.004
_STORE_PATIENCE = 0.5


@dataclass(eq=False)
class Arrival:
    """An update in hand."""

    update: Update
    raw: Any
    retried_here: bool
    """Otherwise one that must wait for the database is given back, for Telegram to send again."""
    handling: asyncio.Task[bool] = field(init=False)
    """Gives False for an update that was given back."""
    storing: asyncio.Future[bool] | None = None

    @property
    def stored(self) -> bool:
        return _gave_true(self.storing)

    @property
    def safe(self) -> bool:
        """It is handled or stored, so Telegram may forget it."""
        return _gave_true(self.handling) or self.stored


class Intake:
    def __init__(self, router: Router, database: Database, clock: Clock) -> None:
        self.tasks = Tasks()
        self.last_arrival = clock.now()
        self.cannot_store = False
        self._clock = clock
        self._router = router
        self._database = database
        self._handled: FIFOCache[int, None] = FIFOCache(_REMEMBERED_UPDATES)
        self._in_hand: dict[int, Arrival] = {}
        self._last_in_line: dict[int | None, Arrival] = {}
        self._line_lengths: Counter[int | None] = Counter()
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def accept(self, raw: Any, *, retry_here: bool) -> Arrival | None:
        """None if there is nothing to do for it."""
        self.last_arrival = self._clock.now()
        if self._is_idle_talk(raw):
            metrics.UPDATES.labels("handled").inc()
            return None
        update = await read_update(raw)
        if update is None:
            metrics.UPDATES.labels("unreadable").inc()
        elif update.update_id in self._in_hand:
            return self._in_hand[update.update_id]
        elif update.update_id in self._handled:
            metrics.UPDATES.labels("repeated").inc()
        elif self._line_lengths[_line(update)] >= _MAX_IN_CHAT:
            metrics.UPDATES.labels("dropped").inc()
        else:
            return self._line_up(Arrival(update, raw, retry_here))
        return None

    async def restore(self) -> None:
        """Takes up the updates that an earlier process had stored."""
        stored = map(msgspec.json.decode, await self._database.transact(lambda tx: tx.inbox.contents()))
        in_the_inbox = asyncio.get_running_loop().create_future()
        in_the_inbox.set_result(True)
        for raw in sorted(stored, key=lambda raw: raw["update_id"]):
            if arrival := await self.accept(raw, retry_here=True):
                arrival.storing = in_the_inbox
            else:
                await self._unstore(raw["update_id"])

    async def make_safe(self, arrivals: Collection[Arrival]) -> None:
        """Gives their handlers a moment, and then stores those that are slow. It may fail to."""
        await asyncio.sleep(0)  # a roll needs no more, which spares setting a timer
        chats = {_line(arrival.update) for arrival in arrivals}
        patience = _HANDLER_PATIENCE + _PATIENCE_FOR_EACH_CHAT * len(chats)
        await self._clock.wait_for_all([arrival.handling for arrival in arrivals], patience)
        slow = [arrival for arrival in arrivals if not arrival.handling.done() and not arrival.stored]
        if unstored := [arrival for arrival in slow if arrival.storing is None or arrival.storing.done()]:
            storing = self.tasks.spawn(self._store(unstored))
            for arrival in unstored:
                arrival.storing, arrival.retried_here = storing, True
        await self._clock.wait_for_all([each.storing for each in slow if each.storing], _STORE_PATIENCE)

    async def wait_for_room(self) -> None:
        while len(self._in_hand) >= _MAX_OVERALL:
            await self._clock.wait_for_all([arrival.handling for arrival in self._in_hand.values()], 0.5)

    def stop(self) -> None:
        """Gives up on the updates that wait for the database."""
        self._stopping.cancel()

    def _is_idle_talk(self, raw: Any) -> bool:
        """Most of what an admin bot is sent, and not worth parsing. An update ahead of it may open a game."""
        match raw:
            case {"message": {"chat": {"id": int(chat_id)}, "text": str(text)}}:
                return chat_id not in self._line_lengths and self._router.ignores(chat_id, text)
        return False

    def _line_up(self, arrival: Arrival) -> Arrival:
        line = _line(arrival.update)
        ahead = self._last_in_line.get(line) if line else None
        arrival.handling = self.tasks.spawn(self._handle(arrival, ahead.handling if ahead else None))
        arrival.handling.add_done_callback(lambda _: self._leave_line(line, arrival))
        self._in_hand[arrival.update.update_id] = self._last_in_line[line] = arrival
        self._line_lengths[line] += 1
        return arrival

    def _leave_line(self, line: int | None, arrival: Arrival) -> None:
        del self._in_hand[arrival.update.update_id]
        self._line_lengths[line] -= 1
        if not self._line_lengths[line]:
            del self._line_lengths[line], self._last_in_line[line]

    async def _handle(self, arrival: Arrival, ahead: asyncio.Task[bool] | None) -> bool:
        if ahead and not await ahead and (not arrival.retried_here or self._stopping.done()):
            return False
        while not await self._try(arrival.update):
            if arrival.retried_here:
                await self._clock.wait_for_all([self._stopping], _RETRY_EVERY)
            if not arrival.retried_here or self._stopping.done():
                return False
        if arrival.storing:
            await self._unstore(arrival.update.update_id, at_once=await arrival.storing)
        return True

    async def _try(self, update: Update) -> bool:
        started, outcome = time.perf_counter(), "handled"
        try:
            await self._router.route(update)
        except TRIED_AGAIN as error:
            log.error("update deferred", error=error)
            metrics.UPDATES.labels("deferred").inc()
            return False
        except Exception as error:
            # Done with all the same: it would fail again, and block what is behind it.
            log.error("update failed", error=error)
            outcome = "failed"
        self._handled[update.update_id] = None
        metrics.UPDATES.labels(outcome).inc()
        metrics.UPDATE_SECONDS.observe(time.perf_counter() - started)
        return True

    async def _store(self, arrivals: list[Arrival]) -> bool:
        contents = {arrival.update.update_id: msgspec.json.encode(arrival.raw) for arrival in arrivals}
        try:
            await self._database.transact(lambda tx: tx.inbox.add(contents))
        except StoreError:
            self.cannot_store = True
        else:
            self.cannot_store = False
        return not self.cannot_store

    async def _unstore(self, update_id: int, *, at_once: bool = True) -> None:
        """Its chat waits for one try at most. A write that seemed to fail may have stored it even so."""
        if not (at_once and await self._remove(update_id)):
            self.tasks.spawn(self._remove_later(update_id))

    async def _remove_later(self, update_id: int) -> None:
        """If the bot stops first, the next start handles the update again, as it would after a crash."""
        while not self._stopping.done():
            await self._clock.wait_for_all([self._stopping], _RETRY_EVERY)
            if await self._remove(update_id):
                return
        log.warning("update left stored")

    async def _remove(self, update_id: int) -> bool:
        try:
            await self._database.briefly(lambda tx: tx.inbox.remove(update_id))
        except StoreError:
            return False
        return True


def _gave_true(work: asyncio.Future[bool] | None) -> bool:
    return work is not None and work.done() and not work.cancelled() and work.result()


def _line(update: Update) -> int | None:
    """Updates in one line are handled one after another; None waits for nothing."""
    if press := update.callback_query:
        return press.message.chat.id if press.message else press.from_user.id
    event = update.message or update.my_chat_member or update.chat_member
    return event.chat.id if event else None
