"""Calls the Bot API."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import structlog
from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.methods import GetMe, TelegramMethod
from aiogram.types import User
from pydantic import TypeAdapter, ValidationError

from bot import metrics
from bot.clock import Clock
from bot.errors import OperatorError
from bot.settings import Proxy
from bot.tasks import Tasks
from bot.telegram.failures import CAUSES, CallError, Failure, classify
from bot.telegram.session import Session

T = TypeVar("T")
log = structlog.get_logger()

REFUSED_TOKEN = "Telegram refused BOT_TOKEN: get the current one from @BotFather (/token) and set it again."
# Telegram may hold a flood-limited call for 8 s, and then carry it out.
LOOKUP_TIMEOUT = 12
_TIMEOUT = 20
_MAX_UNAWAITED = 5_000


_NO_ANSWER = "The Bot API does not answer: check this machine's network, TELEGRAM_API_URL and TELEGRAM_PROXY."
_CURES = {
    Failure.TOKEN: REFUSED_TOKEN,
    Failure.REJECTED: REFUSED_TOKEN,
    Failure.PROXY_DOWN: "The proxy does not answer: check its address and port in {proxy}.",
    Failure.PROXY_REFUSED: (
        "The proxy did not connect to the Bot API: check its kind and login in {proxy}, "
        "and that it can reach Telegram."
    ),
}


class Api:
    def __init__(self, token: str, base_url: str, clock: Clock, proxy: Proxy | None = None) -> None:
        defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
        self.bot = Bot(token, Session(base_url, proxy.url if proxy else None), defaults)
        self.token_refused = asyncio.Event()
        self.unawaited = Tasks()
        self._clock = clock
        self._proxy_setting = proxy and proxy.setting

    async def call(self, method: TelegramMethod[Any], patience: int = _TIMEOUT) -> Any:
        """Gives the result as plain data."""
        try:
            return await self.bot(method, request_timeout=patience)
        except CAUSES as cause:
            error = classify(cause)
        if error.failure is Failure.TOKEN:
            self.token_refused.set()
        metrics.API_FAILURES.labels(method.__api_method__, error.failure).inc()
        report = log.warning if error.unexpected else log.debug
        report("call failed", method=method.__api_method__, failure=error.failure.value)
        raise error

    async def attempt(self, method: TelegramMethod[T]) -> T | None:
        """For a quick call that the bot can do without. Gives the result as aiogram's model."""
        reader: TypeAdapter[T] = _reader_of(method.__returning__)
        try:
            return reader.validate_python(await self.call(method, LOOKUP_TIMEOUT))
        except CallError:
            return None
        except ValidationError as error:
            log.warning("unreadable answer", method=method.__api_method__, error=error)
            return None

    def fire(self, method: TelegramMethod[Any]) -> None:
        """Sends at once, outside every queue: answers to presses and inline queries expire in seconds."""
        if len(self.unawaited) < _MAX_UNAWAITED:
            self.unawaited.spawn(self._try_briefly(method))

    async def identify(self) -> User:
        try:
            return User.model_validate(await self.insist(GetMe(), tries=3))
        except CallError as error:
            raise OperatorError(
                _CURES.get(error.failure, _NO_ANSWER).format(proxy=self._proxy_setting)
            ) from None
        except ValidationError:
            raise OperatorError(_NO_ANSWER) from None

    async def insist(self, method: TelegramMethod[Any], tries: int = 4) -> Any:
        """Tries again after a short flood limit or a hiccup."""
        for _ in range(tries - 1):
            try:
                return await self.call(method, LOOKUP_TIMEOUT)
            except CallError as error:
                if not error.passing or error.failure is Failure.TOKEN or error.retry_after > 5:
                    raise
                await self._clock.sleep(error.retry_after or 0.5)
        return await self.call(method, LOOKUP_TIMEOUT)

    async def close(self) -> None:
        await self.bot.session.close()

    async def _try_briefly(self, method: TelegramMethod[Any]) -> None:
        with suppress(CallError):
            await self.insist(method, tries=3)


@cache
def _reader_of(result: Any) -> TypeAdapter[Any]:
    return TypeAdapter(result)
