"""Updates that Telegram has been told are received, kept until they have been handled."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Executable, bindparam, delete, select

from bot.store.schema import DialectInsert, inbox
from bot.store.table import Table

_ALL = select(inbox)
_DELETE = delete(inbox).where(inbox.c.id == bindparam("key"))


@cache
def _add(insert: DialectInsert) -> Executable:
    return insert(inbox).on_conflict_do_nothing()


class Inbox(Table):
    def add(self, updates: Mapping[int, bytes]) -> None:
        contents = {self._key(number): content for number, content in updates.items()}
        rows = [{"id": key, "sealed": self._keys.seal(content, key)} for key, content in contents.items()]
        self._run_for_each(_add(self._insert), rows)

    def remove(self, update_id: int) -> None:
        self._run(_DELETE, key=self._key(update_id))

    def contents(self) -> list[bytes]:
        """In no order. Damaged rows are deleted."""
        opened = {row.id: self._readable(row.sealed, row.id) for row in self._run(_ALL)}
        self._run_for_each(_DELETE, [{"key": key} for key, content in opened.items() if not content])
        return [content for content in opened.values() if content]

    def _key(self, update_id: int) -> bytes:
        return self._keys.hash("inbox", update_id)
