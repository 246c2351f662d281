"""Runs the bot's transactions, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine

from bot.store.batches import Batches
from bot.store.dispatch import Dispatch, SharedDispatch
from bot.store.engines import POSTGRES_TRANSACTIONS, is_shared
from bot.store.errors import DatabaseAwayError
from bot.store.inbox import Inbox
from bot.store.keys import Keys
from bot.store.outbox import Outbox
from bot.store.records import Records
from bot.store.rooms import Rooms

T = TypeVar("T")


class Transaction:
    def __init__(self, connection: Connection, keys: Keys) -> None:
        self.rooms = Rooms(connection, keys)
        self.outbox = Outbox(connection, keys)
        self.inbox = Inbox(connection, keys)
        self.records = Records(connection, keys)


class Database:
    def __init__(self, engine: Engine, keys: Keys) -> None:
        self.keys = keys
        self.is_away = False
        """Whether the last transaction found it so."""
        self._engine = engine
        # SQLite has one writer, so more threads or connections would only get in each other's way.
        self._threads = ThreadPoolExecutor(POSTGRES_TRANSACTIONS if is_shared(engine) else 1)
        self._shared_dispatch = SharedDispatch(engine, keys) if is_shared(engine) else None
        self._brief = Batches[Transaction](lambda batch: self.transact(batch))
        self._dispatches = Batches[Dispatch](self._dispatch_at_once)

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Commits when `work` returns and rolls back when it raises."""
        return await self._in_thread(lambda connection: work(Transaction(connection, self.keys)))

    async def briefly(self, work: Callable[[Transaction], T]) -> T:
        """For a query or two that lock nothing and need no rolling back. Others share the transaction."""
        return await self._brief.run(work)

    async def dispatch(self, work: Callable[[Dispatch], T]) -> T:
        return await self._dispatches.run(work)

    async def _dispatch_at_once(self, work: Callable[[Dispatch], T]) -> T:
        if self._shared_dispatch:
            return await self._shared_dispatch.run(work)
        return await self._in_thread(lambda connection: work(Dispatch(connection, self.keys)))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        if self._shared_dispatch:
            self._shared_dispatch.close()
        self._engine.dispose()

    def _in_thread(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._atomically, work)

    def _atomically(self, work: Callable[[Connection], T]) -> T:
        try:
            with self._engine.begin() as connection:
                outcome = work(connection)
        except DatabaseAwayError:
            self.is_away = True
            # The connections in the pool are most likely broken, or read-only, too.
            self._engine.dispose()
            raise
        self.is_away = False
        return outcome
