"""How each of the two databases is connected to."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, ExceptionContext, create_engine, event, exc

from bot.store.errors import DatabaseAwayError, StoreError

SQLITE_FILE = "dicedon.sqlite"
POSTGRES_TRANSACTIONS = 4
_LOST_ITS_RIGHTS = "42501"


def is_shared(engine: Engine) -> bool:
    """Whether other workers may be using the database too."""
    return engine.dialect.name == "postgresql"


def lock_number(key: bytes) -> int:
    """For PostgreSQL's advisory locks."""
    return int.from_bytes(key[:8], signed=True)


def postgres_engine(url: str) -> Engine:
    # The keep-alives and the time-out free the locks of a worker whose machine vanished.
    engine = create_engine(
        url,
        pool_size=POSTGRES_TRANSACTIONS,
        hide_parameters=True,
        # Left to a SQL_ASCII database, the driver would give bytes for text.
        connect_args={"client_encoding": "utf8", "connect_timeout": 5, "tcp_user_timeout": 15_000},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute(
            "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
            "SET idle_in_transaction_session_timeout = '60s'"
        )
        connection.commit()

    event.listen(engine, "handle_error", _raise_store_error)
    return engine


def sqlite_engine(path: Path) -> Engine:
    path.touch(mode=0o600)
    # A transaction takes the write lock at its first write. Until then nothing can change what it has
    # read, since the bot's one thread is the only writer.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        connect_args={"isolation_level": "IMMEDIATE"},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
        )

    event.listen(engine, "handle_error", _raise_store_error)
    return engine


def _raise_store_error(context: ExceptionContext) -> None:
    error = context.sqlalchemy_exception
    if isinstance(error, exc.DBAPIError):
        passes = isinstance(error, exc.OperationalError | exc.InterfaceError | exc.InternalError)
        is_away = passes or getattr(error.orig, "sqlstate", None) == _LOST_ITS_RIGHTS
        raise DatabaseAwayError if is_away else StoreError
