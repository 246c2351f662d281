"""The two ways for updates to arrive, and whether they are arriving."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any

import structlog
from aiogram.methods import DeleteWebhook, GetWebhookInfo, SetWebhook, TelegramMethod
from aiogram.types import Update, WebhookInfo

from bot.clock import Clock
from bot.errors import OperatorError
from bot.telegram.api import Api, CallError, Failure
from bot.telegram.updates.intake import Intake
from bot.telegram.updates.parsing import read_update
from bot.telegram.updates.router import UPDATE_KINDS

log = structlog.get_logger()

# Shorter trouble loses nothing, since Telegram keeps presses for 150 s.
_OUTAGE_AFTER = 10
_LONG_POLL = 25
_LONGEST_BACK_OFF = 15
_STUCK_AFTER = 0.1
_PARSED_IN_ONE_GO = 8
_WEBHOOK_CHECK_EVERY = 10


class Source(ABC):
    def __init__(self, api: Api, clock: Clock, intake: Intake) -> None:
        self._api = api
        self._intake = intake
        self._clock = clock
        self._failing_since: float | None = None

    @property
    def in_outage(self) -> bool:
        return self._failing_since is not None and self._clock.now() - self._failing_since >= _OUTAGE_AFTER

    @abstractmethod
    async def prepare(self) -> None: ...

    @abstractmethod
    async def run(self) -> None: ...

    @abstractmethod
    async def confirm(self) -> None:
        """At shutdown, tells Telegram of what was handled last."""

    def _failing(self, since: float) -> None:
        self._failing_since = since if self._failing_since is None else self._failing_since


class _GetRawUpdates(TelegramMethod[list[Any]]):
    """aiogram's `GetUpdates` parses a batch whole, so one bad update would block them all."""

    __returning__ = list[Any]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str] = UPDATE_KINDS


class Polling(Source):
    """Confirms an update only after its handler has finished."""

    def __init__(self, api: Api, clock: Clock, intake: Intake) -> None:
        super().__init__(api, clock, intake)
        self._offset: int | None = None
        self._webhook_removed = False
        self._unconfirmed: dict[int, asyncio.Task[bool]] = {}

    async def prepare(self) -> None:
        """The first poll does what is needed, and is tried until it succeeds."""

    async def run(self) -> None:
        failures = 0
        while True:
            asked_at = self._clock.now()
            try:
                # After trouble, a poll that returns at once shows soonest that it is over.
                succeeded, retry_after = await self._poll(0 if failures else _LONG_POLL), 0.0
            except CallError as error:
                succeeded, retry_after = False, error.retry_after
                if error.failure is Failure.CONFLICT:
                    log.error("another copy of the bot is polling with this token, or set a webhook: stop it")
                    # Taking turns with it would look like success, and split the updates between us.
                    retry_after = _LONGEST_BACK_OFF
            if succeeded:
                failures, self._failing_since = 0, None
            else:
                self._failing(max(asked_at, self._clock.now() - _OUTAGE_AFTER))
                await self._clock.sleep(retry_after or min(2 ** min(failures, 10) / 2, _LONGEST_BACK_OFF))
                failures += 1

    async def confirm(self) -> None:
        self._advance()
        await self._api.attempt(_GetRawUpdates(offset=self._offset, timeout=0))

    async def _poll(self, seconds: int) -> bool:
        if not self._webhook_removed:
            self._webhook_removed = await self._api.call(DeleteWebhook())
        batch = await self._api.call(_GetRawUpdates(offset=self._offset, timeout=seconds), seconds + 10)
        if not batch:
            # All is confirmed, and after an idle week Telegram may number updates from lower down.
            self._offset = None
            self._unconfirmed.clear()
        # Forgotten only now that they have come again: until then they must hold back the offset.
        self._unconfirmed = {n: task for n, task in self._unconfirmed.items() if not _is_deferred(task)}
        # Accepted in one go, or an update could slip past a deferred one from its chat.
        for number, update in (await self._read_new(batch)).items():
            self._unconfirmed[number] = self._intake.accept(update)
        await _while_finishing({task for task in self._unconfirmed.values() if not task.done()})
        return self._advance()

    async def _read_new(self, batch: list[Any]) -> dict[int, Update | None]:
        updates = {}
        for count, raw in enumerate(batch, 1):
            number = raw.get("update_id") if isinstance(raw, dict) else None
            if isinstance(number, int) and number not in self._unconfirmed:
                updates[number] = await read_update(raw)
            if count % _PARSED_IN_ONE_GO == 0:
                await asyncio.sleep(0)
        return updates

    def _advance(self) -> bool:
        """Moves the offset past what is done. False if something has to be fetched again."""
        for number, task in sorted(self._unconfirmed.items()):
            if not task.done() or _is_deferred(task):
                break
            self._offset = number + 1
            del self._unconfirmed[number]
        return not any(map(_is_deferred, self._unconfirmed.values()))


async def _while_finishing(handlers: set[asyncio.Task[bool]]) -> None:
    """A stuck handler holds back the offset, but not the updates that arrive behind it.

    Busy ones are waited for, since the next poll would fetch all their updates again.
    """
    finished = handlers
    while handlers and finished:
        finished, handlers = await asyncio.wait(handlers, timeout=_STUCK_AFTER)


def _is_deferred(handling: asyncio.Task[bool]) -> bool:
    return handling.done() and (handling.cancelled() or not handling.result())


class Webhook(Source):
    """The web server takes the updates; this registers it, and watches that Telegram can reach it."""

    def __init__(self, api: Api, clock: Clock, intake: Intake, url: str, secret: str) -> None:
        super().__init__(api, clock, intake)
        self._url = url
        self._secret = secret

    async def prepare(self) -> None:
        try:
            await self._api.insist(
                SetWebhook(url=self._url, secret_token=self._secret, allowed_updates=UPDATE_KINDS)
            )
        except CallError as error:
            cure = "try again in a minute" if error.passing else "set PUBLIC_URL to this bot's https address"
            raise OperatorError(f"Telegram did not accept the webhook: {cure}.") from None

    async def run(self) -> None:
        while True:
            await self._clock.sleep(_WEBHOOK_CHECK_EVERY)
            info = await self._api.attempt(GetWebhookInfo())
            if info and info.url == self._url and not self._undeliverable(info):
                self._failing_since = None
            else:
                self._failing(self._clock.now())

    async def confirm(self) -> None:
        """Each response has done so already."""

    def _undeliverable(self, info: WebhookInfo) -> bool:
        """Telegram holds updates for us and its latest tries failed. It tries at least every two minutes."""
        if not info.pending_update_count or info.last_error_date is None:
            return False
        failed_at = info.last_error_date.timestamp()
        return failed_at > self._intake.last_arrival and self._clock.now() - failed_at < 120
