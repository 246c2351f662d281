"""Keeps updates until the bot confirms them or they expire, and hands them to long polls."""

import asyncio
import math
from collections import OrderedDict, deque
from contextlib import suppress
from itertools import count

from bot.clock import Clock
from bot.sandbox.errors import ApiError, Json
from bot.sandbox.update import Update
from bot.sandbox.webhook import Webhook

_DAY = 24 * 60 * 60
_RETENTION = {"callback_query": 150, "inline_query": 30, "chosen_inline_result": 600}
_OPT_IN = {"chat_member", "message_reaction", "message_reaction_count"}
_QUEUED_BY_USER = {"callback_query", "inline_query", "chosen_inline_result"}
_MAX_PENDING = 100_000
_MAX_LOGGED = 1000
_SECOND_POLLER = "terminated by other getUpdates request; make sure that only one bot instance is running"
_WEBHOOK_IS_SET = (
    "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)


class UpdateFeed:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.allowed: list[str] = []
        self.webhook: Webhook | None = None
        self.log: deque[Update] = deque(maxlen=_MAX_LOGGED)
        """The latest updates, whether delivered or not."""
        self._ids = count(100_000_001)
        self._pending: OrderedDict[int, Update] = OrderedDict()
        self._repeats: list[Update] = []
        self._parked: asyncio.Future[ApiError | None] | None = None
        self._last_poll = (0, -math.inf)
        self._moved = asyncio.Event()

    @property
    def pending(self) -> int:
        """How many updates the bot has yet to confirm."""
        return len(self._pending) + len(self._repeats)

    @property
    def quiet(self) -> bool:
        """A long poll is parked with nothing to give, or the webhook has nothing to post right now."""
        if self.webhook:
            return self.webhook.idle
        return self._parked is not None and not self._parked.done()

    async def until_quiet(self) -> None:
        while not self.quiet:
            self._moved.clear()
            await self._moved.wait()

    def push(self, kind: str, payload: object, source_id: int) -> None:
        if kind in self.allowed if self.allowed else kind not in _OPT_IN:
            queue = (kind if kind in _QUEUED_BY_USER else "chat", source_id)
            self._add({kind: payload}, _RETENTION.get(kind, _DAY), queue)

    def inject(self, body: Json) -> Update:
        """Delivers any object as an update, however malformed. It is given an `update_id`."""
        return self._add(body, _DAY, ("injected", 0))

    def repeat(self, update: Update | None = None) -> None:
        """Delivers an update once more under the same id: by default, the latest."""
        update = update or self.log[-1]
        if not self.webhook:
            self._repeats.append(update)
        self._offer(update)

    async def poll(self, offset: int, limit: int, patience: int) -> list[Json]:
        if self.webhook:
            raise ApiError(409, _WEBHOOK_IS_SET)
        self.end_poll(ApiError(409, _SECOND_POLLER))
        limit, patience = self._curb_repeat(offset, limit, patience)
        while self._pending and (len(self._pending) > -offset > 0 or next(iter(self._pending)) < offset):
            self._pending.popitem(last=False)
        if (batch := self._batch(limit)) or not patience:
            return batch
        parked = self._parked = asyncio.get_running_loop().create_future()
        self._moved.set()
        # In real time, whatever the clock: the client's own time-out runs in real time too.
        with suppress(TimeoutError):
            if error := await asyncio.wait_for(parked, patience):
                raise error
        return self._batch(limit)

    def end_poll(self, error: ApiError | None = None) -> None:
        if self._parked and not self._parked.done():
            self._parked.set_result(error)

    async def set_webhook(self, webhook: Webhook | None, *, drop_pending: bool = False) -> None:
        previous, self.webhook = self.webhook, webhook
        if drop_pending:
            self._pending.clear()
        if webhook:
            self.end_poll(ApiError(409, "terminated by setWebhook request"))
            for update in self._pending.values():
                webhook.post(update)
        self._moved.set()
        if previous:
            await previous.close()

    def confirm(self, update: Update) -> None:
        self._pending.pop(update.id, None)

    def note_progress(self) -> None:
        self._moved.set()

    def _curb_repeat(self, offset: int, limit: int, patience: int) -> tuple[int, int]:
        """Telegram slows down a bot that polls again at once without confirming anything."""
        now, (last_offset, last_at) = self.clock.now(), self._last_poll
        self._last_poll = offset, now
        since = abs(now - last_at) if offset == last_offset else math.inf
        return 1 if since < 0.5 else limit, max(patience, 3) if since < 3 else patience

    def _add(self, body: Json, retention: int, queue: tuple[str, int]) -> Update:
        update_id = next(self._ids)
        update = Update(update_id, {"update_id": update_id} | body, self.clock.now() + retention, queue)
        self._pending[update_id] = update
        if len(self._pending) > _MAX_PENDING:
            self._pending.popitem(last=False)
        self.log.append(update)
        self._offer(update)
        return update

    def _offer(self, update: Update) -> None:
        if self.webhook:
            self.webhook.post(update)
        else:
            self.end_poll()

    def _batch(self, limit: int) -> list[Json]:
        batch, self._repeats = self._repeats[:limit], self._repeats[limit:]
        now, expired = self.clock.now(), list[Update]()
        for update in self._pending.values():
            if len(batch) == limit:
                break
            (batch if now < update.expires else expired).append(update)
        for update in expired:
            self.confirm(update)
        return [update.body for update in batch]
