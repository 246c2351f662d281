"""What the store's tables have in common."""

from functools import cache
from typing import Any

from sqlalchemy import Connection, CursorResult, TextClause, text

from bot.store.keys import Keys

_statement = cache(text)


class Table:
    """Queries are plain SQL that both databases accept, with every value bound."""

    def __init__(self, connection: Connection, keys: Keys) -> None:
        self._connection = connection
        self._keys = keys

    def _run(self, sql: str, /, **values: object) -> CursorResult[Any]:
        statement: TextClause = _statement(sql)
        return self._connection.execute(statement, values)

    def _run_for_each(self, sql: str, rows: list[dict[str, object]]) -> None:
        if rows:
            self._connection.execute(_statement(sql), rows)
