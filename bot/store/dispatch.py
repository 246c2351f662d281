"""Sending the outbox: which worker has which chat, and the PostgreSQL connection that holds those claims."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Engine

from bot.store.errors import DatabaseAwayError
from bot.store.keys import Keys
from bot.store.link import Link
from bot.store.outbox import Outbox

T = TypeVar("T")


class Dispatch:
    """The outbox, outside any transaction. A claim on a chat lasts as long as the connection does."""

    def __init__(self, link: Link, keys: Keys) -> None:
        self.outbox = Outbox(link, keys)
        self.link = link
        # PostgreSQL counts, so a lock that was taken twice would have to be released twice.
        self._claimed: set[bytes] = set()

    def claim(self, chat: bytes) -> bool:
        """False if another worker has it."""
        if chat not in self._claimed and self._advise("pg_try_advisory_lock", chat):
            self._claimed.add(chat)
        return chat in self._claimed

    def release(self, chat: bytes) -> None:
        self._advise("pg_advisory_unlock", chat)
        self._claimed.discard(chat)

    def _advise(self, function: str, chat: bytes) -> bool:
        number = int.from_bytes(chat[:8], signed=True)
        return not self.link.shared or bool(self.link.value(f"SELECT {function}(:number)", number=number))


class SharedDispatch:
    """One `Dispatch` for all of this worker's chats, on a thread of its own, opened anew when it breaks."""

    def __init__(self, engine: Engine, keys: Keys) -> None:
        self._engine = engine
        self._keys = keys
        self._thread = ThreadPoolExecutor(1)
        self._dispatch: Dispatch | None = None

    async def run(self, work: Callable[[Dispatch], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, work)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._disconnect()

    def _run(self, work: Callable[[Dispatch], T]) -> T:
        try:
            return work(self._dispatch or self._connect())
        except DatabaseAwayError:
            self._disconnect()
            raise

    def _connect(self) -> Dispatch:
        self._dispatch = Dispatch(Link.apart(self._engine), self._keys)
        # Every chat would wait for the disk in turn. A crash of the server can only repeat a message.
        self._dispatch.link.run("SET synchronous_commit = off")
        # Fails on a read-only database, where nothing may be sent since nothing could be marked as sent.
        self._dispatch.link.run("DELETE FROM outbox WHERE FALSE")
        return self._dispatch

    def _disconnect(self) -> None:
        if self._dispatch:
            self._dispatch.link.close()
        self._dispatch = None
