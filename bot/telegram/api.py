"""Calls the Bot API, and turns its many errors into a few failures that carry no user's data."""

import asyncio
from contextlib import suppress
from enum import StrEnum, auto
from typing import Any, TypeVar

import structlog
from aiogram import Bot, exceptions
from aiogram.client.default import DefaultBotProperties
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import GetMe, TelegramMethod
from aiogram.types import User

from bot import metrics
from bot.clock import Clock
from bot.errors import OperatorError
from bot.tasks import Tasks
from bot.telegram.session import Session

T = TypeVar("T")
log = structlog.get_logger()

REFUSED_TOKEN = "Telegram refused BOT_TOKEN: get the current one from @BotFather (/token) and set it again."
LOOKUP_TIMEOUT = 4
_TIMEOUT = 20
_MAX_UNAWAITED = 5_000


class Failure(StrEnum):
    FLOOD = auto()
    UNAVAILABLE = auto()
    TOKEN = auto()
    CONFLICT = auto()
    MIGRATED = auto()
    CHAT_GONE = auto()
    MUTED = auto()
    TOPIC_GONE = auto()
    MESSAGE_GONE = auto()
    UNCHANGED = auto()
    REJECTED = auto()


_BAD_REQUESTS = {
    "chat not found": Failure.CHAT_GONE,
    "not enough rights to send": Failure.MUTED,
    "have no rights to send": Failure.MUTED,
    "have no write access": Failure.MUTED,
    "topic_closed": Failure.TOPIC_GONE,
    "topic_deleted": Failure.TOPIC_GONE,
    "message thread not found": Failure.TOPIC_GONE,
    "message to edit not found": Failure.MESSAGE_GONE,
    "message can't be edited": Failure.MESSAGE_GONE,
    "message is not modified": Failure.UNCHANGED,
}


class CallError(Exception):
    def __init__(self, failure: Failure, *, retry_after: float = 0, new_chat_id: int = 0) -> None:
        self.failure = failure
        self.retry_after = retry_after
        self.new_chat_id = new_chat_id

    @property
    def passing(self) -> bool:
        """Worth trying again. A refused token stops the bot, and what waits is sent under the next one."""
        return self.failure in (Failure.FLOOD, Failure.UNAVAILABLE, Failure.TOKEN)


class Api:
    def __init__(self, token: str, base_url: str, clock: Clock) -> None:
        # No cap on connections: with one, a few hanging chats would hold up all the others.
        session = Session(api=TelegramAPIServer.from_base(base_url), limit=0)
        defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
        self.bot = Bot(token, session, defaults)
        self.token_refused = asyncio.Event()
        self.unawaited = Tasks()
        self._clock = clock

    async def call(self, method: TelegramMethod[T], patience: int = _TIMEOUT) -> T:
        try:
            return await self.bot(method, request_timeout=patience)
        except (exceptions.AiogramError, UnicodeDecodeError) as cause:
            error = _classify(cause)
        if error.failure is Failure.TOKEN:
            self.token_refused.set()
        metrics.API_FAILURES.labels(method.__api_method__, error.failure).inc()
        report = log.warning if error.passing or error.failure is Failure.REJECTED else log.debug
        report("call failed", method=method.__api_method__, failure=error.failure.value)
        raise error

    async def attempt(self, method: TelegramMethod[T]) -> T | None:
        """For a quick call that the bot can do without."""
        try:
            return await self.call(method, LOOKUP_TIMEOUT)
        except CallError:
            return None

    def fire(self, method: TelegramMethod[Any]) -> None:
        """Sends at once, outside every queue: answers to presses and inline queries expire in seconds."""
        if len(self.unawaited) < _MAX_UNAWAITED:
            self.unawaited.spawn(self._try_briefly(method))

    async def identify(self) -> User:
        try:
            return await self.insist(GetMe())
        except CallError as error:
            if error.failure in (Failure.TOKEN, Failure.REJECTED):
                raise OperatorError(REFUSED_TOKEN) from None
            raise OperatorError(
                "The Bot API does not answer: check this machine's network and TELEGRAM_API_URL."
            ) from None

    async def insist(self, method: TelegramMethod[T], tries: int = 4) -> T:
        """Tries again after a short flood limit or a hiccup."""
        for _ in range(tries - 1):
            try:
                return await self.call(method, LOOKUP_TIMEOUT)
            except CallError as error:
                if error.failure not in (Failure.FLOOD, Failure.UNAVAILABLE) or error.retry_after > 5:
                    raise
                await self._clock.sleep(error.retry_after or 0.5)
        return await self.call(method, LOOKUP_TIMEOUT)

    async def close(self) -> None:
        await self.bot.session.close()

    async def _try_briefly(self, method: TelegramMethod[Any]) -> None:
        with suppress(CallError):
            await self.insist(method, tries=3)


def _classify(cause: Exception) -> CallError:
    match cause:
        case exceptions.TelegramRetryAfter():
            return CallError(Failure.FLOOD, retry_after=cause.retry_after)
        case exceptions.TelegramMigrateToChat():
            return CallError(Failure.MIGRATED, new_chat_id=cause.migrate_to_chat_id)
        case exceptions.TelegramUnauthorizedError():
            return CallError(Failure.TOKEN)
        case exceptions.TelegramConflictError():
            return CallError(Failure.CONFLICT)
        case exceptions.TelegramForbiddenError():
            return CallError(Failure.CHAT_GONE)
        case exceptions.TelegramBadRequest():
            known = (failure for words, failure in _BAD_REQUESTS.items() if words in cause.message.lower())
            return CallError(next(known, Failure.REJECTED))
        case exceptions.TelegramNotFound() | exceptions.TelegramEntityTooLarge():
            return CallError(Failure.REJECTED)
        case exceptions.ClientDecodeError(data={"ok": True}):
            # It went through, and only the answer is too new to parse: another try would send it twice.
            return CallError(Failure.REJECTED)
        case _:
            return CallError(Failure.UNAVAILABLE)
