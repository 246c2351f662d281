"""Sends what is never stored, dice above all: from memory, in order for each chat and kind of traffic."""

from collections import deque
from collections.abc import Container
from dataclasses import dataclass, replace

from aiogram.methods import EditMessageText, SendMessage, SendPhoto

from bot import metrics
from bot.i18n import Translator
from bot.tasks import Tasks
from bot.telegram.delivery.ephemeral import EphemeralMessages
from bot.telegram.delivery.pacer import Pacer, Traffic
from bot.telegram.failures import CallError, Failure

Outgoing = SendMessage | SendPhoto | EditMessageText

# About three minutes of each one's allowance; an answer later than that is only noise.
_MAX_IN_QUEUE = {Traffic.ANSWER: 60, Traffic.REPLY: 60, Traffic.OUTSIDER: 10}
_MAX_OVERALL = 5_000
_MAX_TRIES = 8
_LONGEST_WITH_NOTE = 3_900
_NO_RIGHT_TO_POST = (Failure.MUTED, Failure.TOPIC_GONE, Failure.CHAT_GONE)


@dataclass(frozen=True, slots=True)
class Asker:
    """The member of a group whom a reply is for, and who can be written to if the group cannot."""

    id: int
    t: Translator
    alone: bool = False
    """The reply is of no use to the others, so an outsider's need not be shown to them."""


@dataclass(frozen=True, slots=True)
class _Reply:
    method: Outgoing
    asker: Asker | None
    ephemeral: bool = False


class Replies:
    def __init__(self, pacer: Pacer, ephemeral: EphemeralMessages) -> None:
        self.tasks = Tasks()
        self.ephemeral = ephemeral
        self._pacer = pacer
        self._queues: dict[tuple[int, Traffic], deque[_Reply]] = {}
        self._waiting = 0

    def post(
        self, chat_id: int, method: Outgoing, asker: Asker | None = None, traffic: Traffic = Traffic.REPLY
    ) -> None:
        """Returns at once."""
        if chat_id > 0 or not self._pacer.enabled:
            traffic = Traffic.REPLY
        if traffic is Traffic.OUTSIDER and asker and (aside := self._for_asker_alone(chat_id, method, asker)):
            self._queue(asker.id, Traffic.REPLY, _Reply(aside, asker, ephemeral=True))
        else:
            self._queue(chat_id, traffic, _Reply(method, asker))

    def make_way(self, chat_id: int, players: Container[int]) -> None:
        """A game has begun, so what waits for anyone else becomes an outsider's."""
        queue = self._queues.get((chat_id, Traffic.REPLY), deque())
        # The first is on its way.
        for reply in list(queue)[1:] if self._pacer.enabled else ():
            if reply.asker and reply.asker.id not in players:
                queue.remove(reply)
                self._waiting -= 1
                self.post(chat_id, reply.method, reply.asker, Traffic.OUTSIDER)

    def _for_asker_alone(self, chat_id: int, method: Outgoing, asker: Asker) -> SendMessage | None:
        """None if the group has room for it, or if its buttons may work only there."""
        ahead = len(self._queues.get((chat_id, Traffic.OUTSIDER), ()))
        if isinstance(method, EditMessageText) or (method.reply_markup and not asker.alone):
            return None
        if not asker.alone and self._pacer.room_for_outsiders(chat_id) > ahead:
            return None
        message = _as_text(method)
        if asker.alone or len(message.text) > _LONGEST_WITH_NOTE:
            return message
        return message.model_copy(update={"text": f"{message.text}\n\n{asker.t('bot.only_you')}"})

    def _queue(self, chat_id: int, traffic: Traffic, reply: _Reply) -> None:
        key = (chat_id, traffic)
        if self._waiting >= _MAX_OVERALL or len(self._queues.get(key, ())) >= _MAX_IN_QUEUE[traffic]:
            metrics.DROPPED_REPLIES.inc()
            return
        if key not in self._queues:
            self._queues[key] = deque()
            self.tasks.spawn(self._drain(chat_id, traffic))
        self._queues[key].append(reply)
        self._waiting += 1

    async def _drain(self, chat_id: int, traffic: Traffic) -> None:
        queue = self._queues[chat_id, traffic]
        try:
            while queue:
                await self._deliver(chat_id, traffic, queue[0])
                queue.popleft()
                self._waiting -= 1
        finally:
            self._waiting -= len(self._queues.pop((chat_id, traffic)))

    async def _deliver(self, chat_id: int, traffic: Traffic, reply: _Reply) -> None:
        for _ in range(_MAX_TRIES):
            await self._pacer.wait_turn(chat_id, traffic)
            if reply.ephemeral and isinstance(reply.method, SendMessage):
                if await self.ephemeral.send(reply.method, chat_id):
                    return
                reply = _Reply(_moved(reply.method, chat_id), None)
            try:
                await self._pacer.send(chat_id, reply.method)
            except CallError as error:
                if error.passing:
                    continue
                if isinstance(reply.method, SendPhoto) and error.failure is not Failure.MIGRATED:
                    reply = replace(reply, method=_as_text(reply.method))
                    continue
                self._redirect(reply, traffic, error)
            return
        metrics.DROPPED_REPLIES.inc()

    def _redirect(self, reply: _Reply, traffic: Traffic, error: CallError) -> None:
        method, asker = reply.method, reply.asker
        if error.failure is Failure.MIGRATED and not isinstance(method, EditMessageText):
            self.post(error.new_chat_id, _moved(method, error.new_chat_id), asker, traffic)
        elif error.failure in _NO_RIGHT_TO_POST and asker:
            self.post(asker.id, SendMessage(chat_id=asker.id, text=str(asker.t("bot.cannot_post"))))


def _moved(method: SendMessage | SendPhoto, chat_id: int) -> SendMessage | SendPhoto:
    return method.model_copy(update={"chat_id": chat_id, "message_thread_id": None, "reply_parameters": None})


def _as_text(method: SendMessage | SendPhoto) -> SendMessage:
    if isinstance(method, SendMessage):
        return method
    return SendMessage(
        chat_id=method.chat_id,
        message_thread_id=method.message_thread_id,
        reply_parameters=method.reply_parameters,
        text=method.caption or "",
        reply_markup=method.reply_markup,
    )
