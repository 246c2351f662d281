"""Runs transactions off the event loop, and hides the few ways in which the two databases differ."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, text

from bot.store.keys import Keys
from bot.store.outbox import Outbox
from bot.store.records import Records
from bot.store.rooms import Rooms

T = TypeVar("T")

_POSTGRES_CONNECTIONS = 4


class Transaction:
    def __init__(self, connection: Connection, keys: Keys) -> None:
        self.rooms = Rooms(connection, keys)
        self.outbox = Outbox(connection, keys)
        self.records = Records(connection, keys)


class Database:
    def __init__(self, engine: Engine, keys: Keys) -> None:
        self.keys = keys
        self._engine = engine
        self._shared = engine.dialect.name == "postgresql"
        # SQLite has one writer, so more threads would only wait for each other.
        self._threads = ThreadPoolExecutor(_POSTGRES_CONNECTIONS if self._shared else 1)
        self._lock_thread = ThreadPoolExecutor(1)
        self._lock_session: Connection | None = None

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Commits when `work` returns and rolls back when it raises."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._transact, work)

    async def claim(self, key: bytes) -> bool:
        """Takes a lock that outlasts transactions, but not this process. False if another worker has it."""
        return await self._advise("pg_try_advisory_lock", key)

    async def release(self, key: bytes) -> None:
        await self._advise("pg_advisory_unlock", key)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._lock_thread.shutdown(cancel_futures=True)
        if self._lock_session:
            self._lock_session.close()
        self._engine.dispose()

    def _transact(self, work: Callable[[Transaction], T]) -> T:
        with self._engine.begin() as connection:
            return work(Transaction(connection, self.keys))

    async def _advise(self, function: str, key: bytes) -> bool:
        if not self._shared:
            return True

        def call() -> bool:
            if self._lock_session is None:
                self._lock_session = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            number = int.from_bytes(key[:8], signed=True)
            with self._lock_session.begin():
                return bool(
                    self._lock_session.scalar(text(f"SELECT {function}(:number)"), {"number": number})
                )

        return await asyncio.get_running_loop().run_in_executor(self._lock_thread, call)


def postgres_engine(url: str) -> Engine:
    # The keep-alives and the time-out free the locks of a worker whose machine vanished.
    engine = create_engine(
        url,
        pool_size=_POSTGRES_CONNECTIONS + 1,
        hide_parameters=True,
        connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute(
            "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
            "SET idle_in_transaction_session_timeout = '60s'"
        )
        connection.commit()

    return engine


def sqlite_engine(path: Path) -> Engine:
    path.touch(mode=0o600)
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # The driver would begin transactions late, after the first read, and never for migrations.
        connection.isolation_level = None
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
        )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
