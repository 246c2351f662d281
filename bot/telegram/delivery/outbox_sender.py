"""Sends the games' stored messages: one task for each chat that has any, so a slow chat holds up no other."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import structlog
from aiogram.methods import EditMessageText, SendMessage, SendVoice
from aiogram.types import InlineKeyboardMarkup
from msgspec import structs

from bot.clock import Clock
from bot.hosting.chat_events import ChatEvents
from bot.hosting.messages import Keyboard, OutgoingMessage, read_outgoing
from bot.store.database import Database
from bot.store.dispatch import Dispatch
from bot.store.outbox import QueuedMessage
from bot.tasks import Tasks
from bot.telegram.api import CallError, Failure
from bot.telegram.delivery.pacer import Pacer, Traffic

log = structlog.get_logger()

_SWEEP_EVERY = 2
_LATE_PROMPT = 10
_GIVE_UP_AFTER = 24 * 3600
# A relayed line has two entities at most, so these stay within Telegram's 100 and 4,096.
_BUNDLE_LINES = 20
_BUNDLE_LENGTH = 4_000
_BUTTON_FIELDS = ("text", "callback_data", "url", "style")


def reply_markup(keyboard: Keyboard | None) -> InlineKeyboardMarkup | None:
    if not keyboard:
        return None
    # Plain JSON inside: a model for each button would cost more than the rest of the message.
    rows: Any = [
        [{name: value for name, value in zip(_BUTTON_FIELDS, button, strict=True) if value} for button in row]
        for row in keyboard
    ]
    return InlineKeyboardMarkup.model_construct(inline_keyboard=rows)


class OutboxSender:
    def __init__(self, database: Database, pacer: Pacer, chat_events: ChatEvents, clock: Clock) -> None:
        self.tasks = Tasks()
        self._database = database
        self._pacer = pacer
        self._chat_events = chat_events
        self._clock = clock
        self._draining: set[bytes] = set()
        self._changed: set[bytes] = set()
        self._turns: set[asyncio.Task[None]] = set()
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
        for turn in self._turns:
            turn.cancel()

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
        finally:
            self._draining.discard(chat)
            self._changed.discard(chat)

    async def _drain(self, chat: bytes) -> None:
        chat_id = None
        try:
            waiting = await self._next(chat)
            while waiting and not self._stopping:
                head = waiting[0]
                chat_id = read_outgoing(head.content).chat_id
                if _is_needless(head):
                    waiting = await self._next(chat, [head])
                    continue
                traffic = Traffic.GAME_EDIT if head.message_id and not head.final else Traffic.GAME
                if await self._wait_turn(chat_id, traffic) and chat in self._changed:
                    waiting = await self._next(chat)
                if waiting and not self._stopping and not _is_needless(waiting[0]):
                    waiting = await self._deliver(chat, *_bundle(waiting))
        finally:
            if chat_id is not None:
                self._pacer.game_queue_empty(chat_id)

    async def _wait_turn(self, chat_id: int, traffic: Traffic) -> bool:
        """A turn can be a minute away, so `stop` cancels the task that waits for one."""
        task = asyncio.current_task()
        assert task
        self._turns.add(task)
        try:
            return await self._pacer.wait_turn(chat_id, traffic)
        finally:
            self._turns.discard(task)

    async def _next(
        self, chat: bytes, done: Iterable[QueuedMessage] = (), message_id: int | None = None
    ) -> list[QueuedMessage]:
        self._changed.discard(chat)
        return await self._database.dispatch(partial(_finish_and_look, chat, done, message_id))

    async def _deliver(
        self, chat: bytes, messages: list[QueuedMessage], outgoing: OutgoingMessage
    ) -> list[QueuedMessage]:
        """One try. Returns what waits afterwards."""
        head = messages[0]
        try:
            message_id = await self._send(head, outgoing)
        except CallError as error:
            if error.passing and self._clock.now() - head.queued_at < _GIVE_UP_AFTER:
                return await self._next(chat)
            await self._report(head, outgoing, error)
            message_id = head.message_id
        else:
            if head.prompt and self._clock.now() - head.queued_at > _LATE_PROMPT:
                await self._chat_events.prompt_was_late(head.room)
        return await self._next(chat, messages, message_id)

    async def _send(self, message: QueuedMessage, outgoing: OutgoingMessage) -> int | None:
        try:
            sent = await self._pacer.send(outgoing.chat_id, _method(outgoing, message.message_id))
        except CallError as error:
            if error.failure is Failure.MESSAGE_GONE and not message.final:
                message = replace(message, message_id=None)
            elif error.failure is Failure.TOPIC_GONE and outgoing.topic:
                await self._chat_events.topic_gone(message.room)
                message, outgoing = replace(message, message_id=None), structs.replace(outgoing, topic=None)
            else:
                raise
            await self._wait_turn(outgoing.chat_id, Traffic.GAME)
            return await self._send(message, outgoing)
        return sent["message_id"] if isinstance(sent, dict) else message.message_id

    async def _report(self, message: QueuedMessage, outgoing: OutgoingMessage, error: CallError) -> None:
        if error.failure is Failure.MIGRATED:
            await self._chat_events.chat_moved(outgoing.chat_id, error.new_chat_id)
        elif error.failure in (Failure.CHAT_GONE, Failure.MUTED, Failure.TOPIC_GONE):
            await self._chat_events.chat_unreachable(message.room, outgoing.chat_id)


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


def _is_needless(message: QueuedMessage) -> bool:
    return message.message_id is None and read_outgoing(message.content).edit_only


def _bundle(waiting: list[QueuedMessage]) -> tuple[list[QueuedMessage], OutgoingMessage]:
    """The next message, with any relayed lines that can share it."""
    taken, outgoing = waiting[:1], read_outgoing(waiting[0].content)
    if outgoing.relayed and not outgoing.voice:
        for message in waiting[1:]:
            line = read_outgoing(message.content)
            if line.voice or len(outgoing.html) + len(line.html) >= _BUNDLE_LENGTH:
                break
            taken.append(message)
            outgoing = structs.replace(outgoing, html=f"{outgoing.html}\n{line.html}")
    return taken, outgoing


def _method(outgoing: OutgoingMessage, message_id: int | None) -> SendMessage | SendVoice | EditMessageText:
    chat_id, keyboard = outgoing.chat_id, reply_markup(outgoing.keyboard)
    if message_id:
        return EditMessageText(
            chat_id=chat_id, message_id=message_id, text=outgoing.html, reply_markup=keyboard
        )
    if outgoing.voice:
        return SendVoice(chat_id=chat_id, voice=outgoing.voice, caption=outgoing.html)
    return SendMessage(
        chat_id=chat_id, message_thread_id=outgoing.topic, text=outgoing.html, reply_markup=keyboard
    )
