"""Sends the stored messages: one task for each chat that has any, so a slow chat holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import structlog
from msgspec import structs

from bot.clock import Clock
from bot.hosting.chat_events import ChatEvents
from bot.hosting.messages import OutgoingMessage, read_outgoing
from bot.store.database import Database
from bot.store.dispatch import Dispatch
from bot.store.errors import StoreError
from bot.store.outbox import QueuedMessage
from bot.tasks import Tasks
from bot.telegram.delivery.methods import deletion_of, method_for, with_photo
from bot.telegram.delivery.pacer import Pacer, Traffic
from bot.telegram.delivery.pictures import Pictures
from bot.telegram.failures import CallError, Failure

T = TypeVar("T")
log = structlog.get_logger()

_SWEEP_EVERY = 2
_LATE_PROMPT = 10
_GIVE_UP_AFTER = 24 * 3600
# A message looks old at once when the clock is set forward.
_TRIES_BEFORE_GIVING_UP = 10
# A poor connection may carry text where it drops every upload.
_TRIES_WITH_PICTURE = 2
_PICTURE_FAILURES = (Failure.MEDIA_BARRED, Failure.NO_PICTURE, Failure.REJECTED)
# A relayed line has two entities at most, so these stay within Telegram's 100 and 4,096.
_BUNDLE_LINES = 20
_BUNDLE_LENGTH = 4_000


class _Bundle(NamedTuple):
    rows: list[QueuedMessage]
    outgoing: OutgoingMessage


class OutboxSender:
    def __init__(self, database: Database, pacer: Pacer, chat_events: ChatEvents, clock: Clock) -> None:
        self.tasks = Tasks()
        self._database = database
        self._pacer = pacer
        self._chat_events = chat_events
        self._clock = clock
        self._pictures = Pictures(clock)
        self._draining: set[bytes] = set()
        self._changed: set[bytes] = set()
        self._idle_tasks: set[asyncio.Task[None]] = set()
        self._stopping = False

    def wake(self, chats: Iterable[bytes]) -> None:
        for chat in chats:
            self._changed.add(chat)
            if chat not in self._draining and not self._stopping:
                self._draining.add(chat)
                self.tasks.spawn(self._serve(chat))

    def stop(self) -> None:
        """Starts no further message, so that none is cut off in flight and sent again later."""
        self._stopping = True
        for task in self._idle_tasks:
            task.cancel()

    async def run(self) -> None:
        """Picks up what a crash or another worker left behind."""
        while True:
            try:
                self.wake(await self._database.dispatch(lambda dispatch: dispatch.outbox.chats_waiting()))
            except Exception as error:
                log.error("queue unavailable", error=error)
            await self._clock.sleep(_SWEEP_EVERY)

    async def _serve(self, chat: bytes) -> None:
        try:
            while chat in self._changed:
                await self._drain(chat)
        except StoreError as error:
            log.error("queue unavailable", error=error)  # the next sweep takes it up again
        finally:
            self._draining.discard(chat)
            self._changed.discard(chat)

    async def _drain(self, chat: bytes) -> None:
        chat_id, has_turn = None, False
        try:
            waiting = await self._next(chat)
            while waiting and not self._stopping:
                head, outgoing = waiting[0], read_outgoing(waiting[0].content)
                if outgoing is None:
                    log.error("message damaged")
                    waiting = await self._next(chat, [head], head.message_id)
                    await self._chat_events.message_lost(head.room, chat)
                elif outgoing.edit_only and head.message_id is None:
                    waiting = await self._next(chat, [head])
                elif has_turn:
                    waiting, has_turn = await self._deliver(chat, _bundle(waiting, outgoing)), False
                else:
                    chat_id = outgoing.chat_id
                    has_turn = await self._idle(self._wait_turn(head, outgoing, alone=len(waiting) == 1))
                    if chat in self._changed:
                        waiting = await self._next(chat)
        finally:
            if chat_id is not None:
                self._pacer.game_queue_empty(chat_id)

    async def _wait_turn(self, row: QueuedMessage, outgoing: OutgoingMessage, *, alone: bool) -> bool:
        """Gives up after a second on a message that a game's may have to overtake."""
        chat_id, traffic = outgoing.chat_id, _traffic(row, outgoing)
        # An edit that gathers must hold up nothing behind it.
        gathers = outgoing.gathers and alone and traffic is Traffic.GAME_EDIT
        if gathers and (left := self._pacer.gathering_left(chat_id, row.queued_at)) > 0:
            self._pacer.game_queue_empty(chat_id)
            await self._clock.sleep(min(left, 1))
            return False
        if traffic in (Traffic.REPLY, Traffic.REPLY_EDIT, Traffic.OUTSIDER):
            self._pacer.game_queue_empty(chat_id)
            if (delay := self._pacer.delay(chat_id, traffic)) > 0:
                await self._clock.sleep(min(delay, 1))
                return False
        await self._pacer.wait_turn(chat_id, traffic)
        return True

    async def _idle(self, waiting: Awaitable[T]) -> T:
        """A wait can last a minute, so `stop` cancels a task that is in one."""
        task = asyncio.current_task()
        assert task
        self._idle_tasks.add(task)
        try:
            return await waiting
        finally:
            self._idle_tasks.discard(task)

    async def _next(
        self, chat: bytes, done: Sequence[QueuedMessage] = (), message_id: int | None = None
    ) -> list[QueuedMessage]:
        self._changed.discard(chat)
        return await self._database.dispatch(partial(_finish_and_look, chat, done, message_id))

    async def _deliver(self, chat: bytes, bundle: _Bundle) -> list[QueuedMessage]:
        """One try. Returns what waits afterwards."""
        head, outgoing = bundle.rows[0], bundle.outgoing
        try:
            message_id = await self._send(head, outgoing)
        except CallError as error:
            if error.passing and not self._is_hopeless(head, outgoing.chat_id):
                return await self._next(chat)
            await self._report(head, outgoing, error)
            message_id = head.message_id
        else:
            if head.prompt and self._clock.now() - head.queued_at > _LATE_PROMPT:
                await self._until_stored(partial(self._chat_events.prompt_was_late, head.room))
        return await self._until_stored(partial(self._next, chat, bundle.rows, message_id))

    async def _until_stored(self, write: Callable[[], Awaitable[T]]) -> T:
        """A message that went out and is not marked as sent would go out again."""
        while True:
            try:
                return await write()
            except StoreError as error:
                log.error("queue unavailable", error=error)
            await self._idle(self._clock.sleep(_SWEEP_EVERY))

    def _is_hopeless(self, message: QueuedMessage, chat_id: int) -> bool:
        is_old = self._clock.now() - message.queued_at >= _GIVE_UP_AFTER
        return is_old and self._pacer.failures_in_a_row(chat_id) >= _TRIES_BEFORE_GIVING_UP

    async def _send(self, row: QueuedMessage, outgoing: OutgoingMessage) -> int | None:
        try:
            sent = await self._call(outgoing, row.message_id)
        except CallError as error:
            if error.failure is Failure.NOT_ALLOWED and outgoing.deletes:
                outgoing = structs.replace(outgoing, deletes=False)
            elif error.failure is Failure.MESSAGE_GONE and row.message_id and not row.final:
                row = replace(row, message_id=None)
            elif error.failure is Failure.TOPIC_GONE and outgoing.topic:
                await self._chat_events.topic_gone(row.room)
                row, outgoing = replace(row, message_id=None), structs.replace(outgoing, topic=None)
            elif error.failure is Failure.MEDIA_BARRED and outgoing.voice:
                outgoing = structs.replace(outgoing, voice=None, html=outgoing.without_voice or outgoing.html)
            elif error.failure in _PICTURE_FAILURES and outgoing.picture:
                outgoing = structs.replace(outgoing, picture=None)
            else:
                raise
            await self._idle(self._pacer.wait_turn(outgoing.chat_id, Traffic.GAME))
            return await self._send(row, outgoing)
        if outgoing.ephemeral:
            return outgoing.ephemeral.message_id
        return sent["message_id"] if isinstance(sent, dict) else row.message_id

    async def _call(self, outgoing: OutgoingMessage, message_id: int | None) -> object:
        chat_id, send = outgoing.chat_id, partial(self._pacer.send, outgoing.chat_id)
        if outgoing.deletes:
            return await send(deletion_of(outgoing, message_id or 0))
        if outgoing.picture and message_id is None and self._takes_pictures(chat_id):
            return await self._pictures.send(
                outgoing.picture, chat_id, lambda photo: send(with_photo(outgoing, photo))
            )
        return await send(method_for(outgoing, message_id))

    def _takes_pictures(self, chat_id: int) -> bool:
        is_failing = self._pacer.failures_in_a_row(chat_id) >= _TRIES_WITH_PICTURE
        return not (is_failing or self._pictures.are_barred(chat_id))

    async def _report(self, row: QueuedMessage, outgoing: OutgoingMessage, error: CallError) -> None:
        if outgoing.ephemeral:
            return  # its failure says nothing of the private chat in whose queue it waited
        if error.failure is Failure.MIGRATED:
            await self._chat_events.chat_moved(outgoing.chat_id, error.new_chat_id)
        elif error.failure in (Failure.CHAT_GONE, Failure.MUTED, Failure.TOPIC_GONE):
            await self._chat_events.chat_unreachable(row.room, outgoing.chat_id)


def _finish_and_look(
    chat: bytes, done: Iterable[QueuedMessage], message_id: int | None, dispatch: Dispatch
) -> list[QueuedMessage]:
    """The chat is this worker's from its first look until one that finds nothing."""
    for message in done:
        dispatch.outbox.finish(message, message_id)
    if not dispatch.claim(chat):
        return []
    waiting = dispatch.outbox.waiting(chat, _BUNDLE_LINES)
    if not waiting:
        dispatch.release(chat)
    return waiting


def _traffic(row: QueuedMessage, outgoing: OutgoingMessage) -> Traffic:
    replaceable = row.message_id is not None and not row.final
    if outgoing.deletes:
        return Traffic.DELETION
    if outgoing.for_outsider:
        return Traffic.OUTSIDER
    if outgoing.ranks_as_reply:
        return Traffic.REPLY_EDIT if replaceable else Traffic.REPLY
    return Traffic.GAME_EDIT if replaceable else Traffic.GAME


def _bundle(waiting: list[QueuedMessage], first: OutgoingMessage) -> _Bundle:
    """The next message, with any relayed lines that can share it."""
    rows, html = waiting[:1], first.html
    for row in waiting[1:] if first.relayed and not first.voice else ():
        line = read_outgoing(row.content)
        if line is None or not line.relayed or line.voice or len(html) + len(line.html) >= _BUNDLE_LENGTH:
            break
        rows.append(row)
        html += f"\n{line.html}"
    return _Bundle(rows, structs.replace(first, html=html))
