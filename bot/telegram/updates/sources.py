"""The two ways for updates to arrive, and whether they are arriving."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

import structlog
from aiogram.methods import DeleteWebhook, GetUpdates, GetWebhookInfo, SetWebhook
from aiogram.types import WebhookInfo

from bot.clock import Clock
from bot.errors import OperatorError
from bot.telegram.api import Api
from bot.telegram.failures import CallError, Failure
from bot.telegram.updates.intake import Arrival, Intake
from bot.telegram.updates.router import UPDATE_KINDS

log = structlog.get_logger()

# Shorter trouble loses nothing, since Telegram keeps presses for 150 s.
_OUTAGE_AFTER = 10
_LONG_POLL = 25
_LONGEST_BACK_OFF = 15
# Polled again sooner with the same offset, Telegram gives one update only.
_REPEAT_GAP = 0.6
# A poll gives 100 updates, so more than these behind one that is held back would soon hide new ones.
_MOST_FETCHED_AGAIN = 50
_MAX_CONNECTIONS = 100
_CROWDED_FROM = 60
_PARSED_IN_ONE_GO = 8
_CONFIRM_PATIENCE = 4
_WEBHOOK_CHECK_EVERY = 10


class Source(ABC):
    def __init__(self, api: Api, clock: Clock, intake: Intake) -> None:
        self._api = api
        self._intake = intake
        self._clock = clock
        self._failing_since: float | None = None

    @property
    def in_outage(self) -> bool:
        return (
            self._failing_since is not None and self._clock.monotonic() - self._failing_since >= _OUTAGE_AFTER
        )

    @abstractmethod
    async def prepare(self) -> None: ...

    @abstractmethod
    async def run(self) -> None: ...

    @abstractmethod
    async def confirm(self) -> None:
        """At shutdown, tells Telegram of what was handled last."""

    def _failing(self, since: float) -> None:
        self._failing_since = since if self._failing_since is None else self._failing_since


class Polling(Source):
    """Confirms an update once it is handled or, if that takes more than a moment, stored."""

    def __init__(self, api: Api, clock: Clock, intake: Intake) -> None:
        super().__init__(api, clock, intake)
        self._confirmed_offset: int | None = None
        self._next_offset: int | None = None
        self._unconfirmed: list[Arrival] = []
        self._webhook_removed = False

    async def prepare(self) -> None:
        """The first poll does what is needed, and is tried until it succeeds."""

    async def run(self) -> None:
        failures = 0
        while True:
            await self._intake.wait_for_room()
            asked_at = self._clock.monotonic()
            try:
                # After trouble, a poll that returns at once shows soonest that it is over.
                batch = await self._poll(0 if failures else _LONG_POLL)
            except CallError as error:
                self._failing(max(asked_at, self._clock.monotonic() - _OUTAGE_AFTER))
                await self._clock.sleep(_pause_after(error, failures))
                failures += 1
            else:
                failures, self._failing_since = 0, None
                await self._take(batch)
                if batch and self._offset() == self._confirmed_offset:
                    await self._clock.sleep(asked_at + _REPEAT_GAP - self._clock.monotonic())

    async def confirm(self) -> None:
        if self._offset() != self._confirmed_offset:
            with suppress(CallError):
                await self._api.call(_get_updates(self._offset(), 0), _CONFIRM_PATIENCE)

    def _offset(self) -> int | None:
        held = (arrival.update.update_id for arrival in self._unconfirmed if not arrival.safe)
        return min(held, default=self._next_offset)

    async def _poll(self, seconds: int) -> list[Any]:
        if not self._webhook_removed:
            self._webhook_removed = await self._api.call(DeleteWebhook())
        offset = self._offset()
        batch: list[Any] = await self._api.call(_get_updates(offset, seconds), seconds + 10)
        self._confirmed_offset = offset
        return batch

    async def _take(self, batch: list[Any]) -> None:
        # With all confirmed the offset is dropped: after an idle week Telegram may number from lower down.
        self._unconfirmed, self._next_offset = [], None
        for count, raw in enumerate(batch, 1):
            if arrival := await self._intake.accept(raw, retry_here=True):
                self._unconfirmed.append(arrival)
            if isinstance(raw, dict) and isinstance(number := raw.get("update_id"), int):
                self._next_offset = max(number + 1, self._next_offset or 0)
            if count % _PARSED_IN_ONE_GO == 0:
                await asyncio.sleep(0)
        await self._intake.make_safe(self._unconfirmed)
        if self._intake.cannot_store and len(batch) >= _MOST_FETCHED_AGAIN:
            self._unconfirmed = []  # they wait in memory alone, so that other chats can go on


def _get_updates(offset: int | None, seconds: int) -> GetUpdates:
    return GetUpdates(offset=offset, timeout=seconds, allowed_updates=UPDATE_KINDS)


def _pause_after(error: CallError, failures: int) -> float:
    if error.failure is Failure.CONFLICT:
        log.error("another copy of the bot is polling with this token, or set a webhook: stop it and restart")
        # Taking turns with it would look like success, and split the updates between us.
        return _LONGEST_BACK_OFF
    return error.retry_after or min(2.0 ** min(failures, 10) / 2, _LONGEST_BACK_OFF)


class Webhook(Source):
    """The web server takes the updates; this registers it, and watches that Telegram can reach it."""

    def __init__(self, api: Api, clock: Clock, intake: Intake, url: str, secret: str, *, alone: bool) -> None:
        super().__init__(api, clock, intake)
        self._url = url
        self._secret = secret
        self._alone = alone
        self._requests = 0

    async def receive(self, raw: Any) -> bool:
        """False if Telegram must send the update again.

        Slow chats could use up Telegram's connections, so in a crowd an update is stored and confirmed early.
        Beside other workers it is not, since the chat's next update could overtake it on one of them.
        """
        self._requests += 1
        try:
            arrival = await self._intake.accept(raw, retry_here=False)
            if arrival and self._alone and self._requests > _CROWDED_FROM:
                await self._intake.make_safe([arrival])
            # Shielded: Telegram hanging up must not stop a handler halfway.
            return arrival is None or arrival.safe or await asyncio.shield(arrival.handling)
        finally:
            self._requests -= 1

    async def prepare(self) -> None:
        try:
            await self._api.insist(
                SetWebhook(
                    url=self._url,
                    secret_token=self._secret,
                    allowed_updates=UPDATE_KINDS,
                    max_connections=_MAX_CONNECTIONS,
                )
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
                self._failing(self._clock.monotonic())

    async def confirm(self) -> None:
        """Each response has done so already."""

    def _undeliverable(self, info: WebhookInfo) -> bool:
        """Telegram holds updates for us and its latest tries failed. It tries at least every two minutes."""
        if not info.pending_update_count or info.last_error_date is None:
            return False
        failed_at = info.last_error_date.timestamp()
        return failed_at > self._intake.last_arrival and self._clock.now() - failed_at < 120
