"""Sends what is never stored, dice above all: from memory, in order for each chat."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from aiogram.methods import EditMessageText, SendMessage, SendPhoto

from bot import metrics
from bot.tasks import Tasks
from bot.telegram.api import CallError, Failure
from bot.telegram.delivery.pacer import Pacer, Traffic

Outgoing = SendMessage | SendPhoto | EditMessageText

# Three minutes of a group's allowance; an answer later than that is only noise.
_MAX_IN_CHAT = 60
_MAX_OVERALL = 5_000
_MAX_TRIES = 8
_NO_RIGHT_TO_POST = (Failure.MUTED, Failure.TOPIC_GONE, Failure.CHAT_GONE)


@dataclass(frozen=True, slots=True)
class _Reply:
    method: Outgoing
    if_forbidden: Callable[[], None] | None


class Replies:
    def __init__(self, pacer: Pacer) -> None:
        self.tasks = Tasks()
        self._pacer = pacer
        self._queues: dict[int, deque[_Reply]] = {}
        self._waiting = 0

    def post(self, chat_id: int, method: Outgoing, if_forbidden: Callable[[], None] | None = None) -> None:
        """Returns at once. `if_forbidden` is called if the bot turns out to have no right to post there."""
        if self._waiting >= _MAX_OVERALL or len(self._queues.get(chat_id, ())) >= _MAX_IN_CHAT:
            metrics.DROPPED_REPLIES.inc()
            return
        if chat_id not in self._queues:
            self._queues[chat_id] = deque()
            self.tasks.spawn(self._drain(chat_id))
        self._queues[chat_id].append(_Reply(method, if_forbidden))
        self._waiting += 1

    async def _drain(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        try:
            while queue:
                await self._deliver(chat_id, queue[0])
                queue.popleft()
                self._waiting -= 1
        finally:
            self._waiting -= len(self._queues.pop(chat_id))

    async def _deliver(self, chat_id: int, reply: _Reply) -> None:
        for _ in range(_MAX_TRIES):
            await self._pacer.wait_turn(chat_id, Traffic.REPLY)
            try:
                await self._pacer.send(chat_id, reply.method)
            except CallError as error:
                if error.passing:
                    continue
                if error.failure is Failure.MIGRATED and not isinstance(reply.method, EditMessageText):
                    moved = {"chat_id": error.new_chat_id, "reply_parameters": None}
                    self.post(error.new_chat_id, reply.method.model_copy(update=moved), reply.if_forbidden)
                elif error.failure in _NO_RIGHT_TO_POST and reply.if_forbidden:
                    reply.if_forbidden()
            return
        metrics.DROPPED_REPLIES.inc()
