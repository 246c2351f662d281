"""Sending the outbox: which worker has which chat, and the PostgreSQL connection that holds those claims."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import BigInteger, Connection, Engine, Executable, bindparam, delete, false, func, select

from bot.store.engines import is_shared, lock_number
from bot.store.errors import DatabaseAwayError, StoreError
from bot.store.keys import Keys
from bot.store.outbox import Outbox
from bot.store.schema import outbox

T = TypeVar("T")

_LOCK = select(func.pg_try_advisory_lock(bindparam("number", type_=BigInteger)))
_UNLOCK = select(func.pg_advisory_unlock(bindparam("number", type_=BigInteger)))
# Every running worker holds this lock, shared.
_WORKERS = lock_number(b"workers ")
_ANNOUNCE = select(func.pg_advisory_lock_shared(_WORKERS))
_NOBODY_HAS = select(func.pg_try_advisory_xact_lock(_WORKERS))


class Dispatch:
    """The outbox, outside any transaction. A claim on a chat lasts as long as the connection does."""

    def __init__(self, connection: Connection, keys: Keys) -> None:
        self.outbox = Outbox(connection, keys)
        self.connection = connection
        # PostgreSQL counts, so a lock that was taken twice would have to be released twice.
        self._claimed: set[bytes] = set()

    def claim(self, chat: bytes) -> bool:
        """False if another worker has it."""
        if chat not in self._claimed and self._advise(_LOCK, chat):
            self._claimed.add(chat)
        return chat in self._claimed

    def release(self, chat: bytes) -> None:
        self._advise(_UNLOCK, chat)
        self._claimed.discard(chat)

    def is_alone(self) -> bool:
        """Whether no other worker has announced itself, or none that has is still connected."""
        return not is_shared(self.connection.engine) or bool(self.connection.scalar(_NOBODY_HAS))

    def announce(self) -> None:
        if is_shared(self.connection.engine):
            self.connection.execute(_ANNOUNCE)

    def _advise(self, statement: Executable, chat: bytes) -> bool:
        alone = not is_shared(self.connection.engine)
        return alone or bool(self.connection.scalar(statement, {"number": lock_number(chat)}))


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
        connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        connection.detach()
        self._dispatch = Dispatch(connection, self._keys)
        # Every chat would wait for the disk in turn. A crash of the server can only repeat a message.
        connection.exec_driver_sql("SET synchronous_commit = off")
        # Fails on a read-only database, where nothing may be sent since nothing could be marked as sent.
        connection.execute(delete(outbox).where(false()))
        return self._dispatch

    def _disconnect(self) -> None:
        dispatch, self._dispatch = self._dispatch, None
        if dispatch:
            with suppress(StoreError):
                dispatch.connection.close()
