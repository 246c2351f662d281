"""Posts updates to the bot's webhook: each queue in order, the queues side by side."""

import asyncio
from collections import deque
from ipaddress import ip_address
from itertools import count
from typing import Protocol

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector
from yarl import URL

from bot.clock import Clock
from bot.sandbox.errors import ApiError, Json
from bot.sandbox.update import Update

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_SILENCE_SECONDS = 60
_LONGEST_PAUSE = 60


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Feed(Protocol):
    clock: Clock

    def confirm(self, update: Update) -> None: ...

    def note_progress(self) -> None: ...


class Webhook:
    def __init__(self, feed: Feed, url: str, secret: str, max_connections: int) -> None:
        _check_address(url)
        self.url = url
        self.max_connections = max_connections
        self.last_error: Json = {}
        self._feed = feed
        self._queues: dict[tuple[str, int], deque[Update]] = {}
        self._pausing = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._session = ClientSession(
            connector=TCPConnector(limit=max_connections),
            headers={SECRET_HEADER: secret} if secret else None,
            timeout=ClientTimeout(sock_read=_SILENCE_SECONDS),
        )

    @property
    def open_requests(self) -> int:
        """A queue that pauses before a retry has none: only the clock can move it."""
        return min(len(self._queues) - self._pausing, self.max_connections)

    @property
    def idle(self) -> bool:
        return not self.open_requests

    def post(self, update: Update) -> None:
        if update.queue not in self._queues:
            self._queues[update.queue] = deque()
            task = asyncio.create_task(self._drain(update.queue))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues[update.queue].append(update)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._session.close()

    async def _drain(self, key: tuple[str, int]) -> None:
        queue = self._queues[key]
        while queue:
            update = queue.popleft()
            await self._deliver(update)
            self._feed.confirm(update)
        del self._queues[key]
        self._feed.note_progress()

    async def _deliver(self, update: Update) -> None:
        clock = self._feed.clock
        for failures in count():
            if clock.now() >= update.expires or not (error := await self._attempt(update)):
                return
            self.last_error = {"last_error_date": int(clock.now()), "last_error_message": error}
            if failures:
                self._pausing += 1
                self._feed.note_progress()
                await clock.sleep(min(2**failures, _LONGEST_PAUSE))
                self._pausing -= 1

    async def _attempt(self, update: Update) -> str | None:
        """What went wrong, if anything did."""
        try:
            async with self._session.post(self.url, json=update.body, allow_redirects=False) as response:
                await response.read()
        except (ClientError, TimeoutError):
            return "Connection failed"
        if response.status // 100 == 2:
            return None
        return f"Wrong response from the webhook: {response.status} {response.reason}"


def _check_address(url: str) -> None:
    try:
        address = URL(url)
    except ValueError:
        raise ApiError(400, "invalid webhook URL specified") from None
    if address.scheme not in ("http", "https") or not is_loopback(address.host):
        raise ApiError(400, "bad webhook: the sandbox posts only to loopback addresses")
