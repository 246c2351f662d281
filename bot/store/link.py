"""Runs plain SQL, which both databases accept, on a connection from SQLAlchemy's pool.

Statements go straight to the driver: SQLAlchemy's result objects cost more than these small queries do.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self, TypeVar

from sqlalchemy import Dialect, Engine, PoolProxiedConnection, text

from bot.store.engines import SQLITE_BEGIN, is_shared
from bot.store.errors import DatabaseAwayError, StoreError

T = TypeVar("T")


class Link:
    def __init__(self, engine: Engine, connection: PoolProxiedConnection | None = None) -> None:
        self.shared = is_shared(engine)
        self._dialect = engine.dialect
        self._connection = connection or self._call(engine.pool.connect)
        self._cursor = self._call(self._connection.cursor)

    @classmethod
    def apart(cls, engine: Engine) -> Self:
        """A PostgreSQL connection outside the pool, on which each statement commits by itself."""
        link = cls(engine)
        driver: Any = link._connection.driver_connection
        driver.autocommit = True
        link._connection.detach()
        return link

    def begin(self) -> None:
        if not self.shared:  # psycopg begins by itself
            self.run(SQLITE_BEGIN)

    def commit(self) -> None:
        self._call(self._connection.commit)

    def close(self) -> None:
        """Rolls back what is not committed."""
        self._connection.close()

    def discard(self) -> None:
        self._connection.invalidate()

    def run(self, sql: str, /, **values: object) -> None:
        self._call(self._cursor.execute, _native(sql, self._dialect), values)

    def run_for_each(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        if len(rows) == 1:  # psycopg's pipeline pays only for several
            self.run(sql, **rows[0])
        elif rows:
            self._call(self._cursor.executemany, _native(sql, self._dialect), rows)

    def rows(self, sql: str, /, **values: object) -> Sequence[Any]:
        self.run(sql, **values)
        return self._call(self._cursor.fetchall)

    def value(self, sql: str, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, **values)
        return rows[0][0] if rows else None

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        driver = self._dialect.loaded_dbapi
        try:
            return function(*arguments)
        except (driver.OperationalError, driver.InterfaceError, driver.InternalError) as error:
            raise DatabaseAwayError from error
        except driver.Error as error:
            lost_its_rights = getattr(error, "sqlstate", None) == "42501"
            raise (DatabaseAwayError if lost_its_rights else StoreError) from error


@lru_cache(maxsize=256)
def _native(sql: str, dialect: Dialect) -> str:
    """With its `:name` placeholders as the driver spells them."""
    return str(text(sql).compile(dialect=dialect))
