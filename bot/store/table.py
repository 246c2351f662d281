"""What the store's tables have in common.

Each builds its statements once, with named parameters: building one costs more than running it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.engines import is_shared
from bot.store.errors import DamagedRowError
from bot.store.keys import Keys
from bot.store.schema import DialectInsert


class Table:
    def __init__(self, connection: Connection, keys: Keys) -> None:
        self._connection = connection
        self._keys = keys
        self._shared = is_shared(connection.engine)
        self._insert: DialectInsert = postgresql.insert if self._shared else sqlite.insert

    def _run(self, statement: Executable, /, **values: object) -> CursorResult[Any]:
        return self._connection.execute(statement, values)

    def _run_for_each(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self._connection.execute(statement, rows)

    def _readable(self, sealed: bytes, owner: bytes) -> bytes:
        """Empty if it is damaged."""
        try:
            return self._keys.unseal(sealed, owner)
        except DamagedRowError:
            return b""
