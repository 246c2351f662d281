"""Saved games, the lookups by which they are found, and the updates they have already counted."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Executable, bindparam, delete, func, select, update
from sqlalchemy import Table as SchemaTable

from bot.store.schema import DialectInsert, receipts, room_lookups, rooms
from bot.store.table import Table

RoomLookup = tuple[str, str | int]
"""A way to a room, such as ("chat", id). A lookup leads to one room only: one game a chat, one a person."""


class LookupTakenError(Exception):
    def __init__(self, lookup: RoomLookup) -> None:
        self.lookup = lookup


@dataclass(frozen=True)
class SavedRoom:
    key: bytes
    format: int
    content: bytes


_KEY = bindparam("key", type_=rooms.c.id.type)
_IS_LOOKUP = room_lookups.c.door == bindparam("lookup")
_FIND = select(room_lookups.c.room).where(_IS_LOOKUP)
_READ = select(rooms.c.format, rooms.c.sealed).where(rooms.c.id == _KEY)
_LOCK = _READ.with_for_update()  # on SQLite transactions run one at a time
_DELETE = [
    delete(column.table).where(column == _KEY)
    for column in (room_lookups.c.room, receipts.c.room, rooms.c.id)
]
_REMOVE_LOOKUP = delete(room_lookups).where(_IS_LOOKUP, room_lookups.c.room == _KEY)
_DUE = (
    select(rooms.c.id)
    .where(rooms.c.due_at <= bindparam("now"), rooms.c.format <= bindparam("newest"))
    .order_by(rooms.c.due_at)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_POSTPONE = update(rooms).where(rooms.c.id == _KEY).values(due_at=bindparam("to"))


@cache
def _save(insert: DialectInsert) -> Executable:
    new = insert(rooms)
    changes = {name: new.excluded[name] for name in ("format", "sealed", "due_at")}
    return new.on_conflict_do_update(index_elements=["id"], set_=changes)


@cache
def _add_if_new(insert: DialectInsert, table: SchemaTable) -> Executable:
    return insert(table).on_conflict_do_nothing().returning(table.c.room)


class Rooms(Table):
    def find(self, lookup: RoomLookup) -> bytes | None:
        key: bytes | None = self._run(_FIND, lookup=self._keys.hash(*lookup)).scalar()
        return key

    def load(self, key: bytes, *, lock: bool) -> SavedRoom | None:
        row = self._run(_LOCK if lock else _READ, key=key).first()
        return SavedRoom(key, row.format, self._keys.unseal(row.sealed, key)) if row else None

    def save(self, room: SavedRoom, due_at: float | None) -> None:
        sealed = self._keys.seal(room.content, room.key)
        self._run(_save(self._insert), id=room.key, format=room.format, sealed=sealed, due_at=due_at)

    def delete(self, key: bytes) -> None:
        for statement in _DELETE:
            self._run(statement, key=key)

    def add_lookups(self, key: bytes, lookups: Iterable[RoomLookup]) -> None:
        # One order for all workers, so that two of them cannot each hold a lookup the other wants.
        for lookup in sorted(lookups, key=str):
            added = self._run(
                _add_if_new(self._insert, room_lookups), door=self._keys.hash(*lookup), room=key
            )
            if not added.first():
                raise LookupTakenError(lookup)

    def remove_lookups(self, key: bytes, lookups: Iterable[RoomLookup]) -> None:
        self._run_for_each(
            _REMOVE_LOOKUP, [{"lookup": self._keys.hash(*each), "key": key} for each in lookups]
        )

    def note_update(self, key: bytes, update_id: int) -> bool:
        """False if any room has counted it before: sent again, it may find its sender in another."""
        receipt = self._keys.hash("update", update_id)
        return bool(self._run(_add_if_new(self._insert, receipts), receipt=receipt, room=key).first())

    def claim_due(self, now: float, newest_format: int, limit: int, until: float) -> list[bytes]:
        """No other worker finds them due before `until`, unless they are saved meanwhile."""
        keys = list(self._run(_DUE, now=now, newest=newest_format, most=limit).scalars())
        self._run_for_each(_POSTPONE, [{"key": key, "to": until} for key in keys])
        return keys

    def hasten(self, *, due_before: float, to: float) -> None:
        self._run(update(rooms).where(rooms.c.due_at < due_before).values(due_at=to))

    def postpone(self, key: bytes, to: float) -> None:
        self._run(_POSTPONE, key=key, to=to)

    def newest_format(self) -> int:
        return int(self._run(select(func.max(rooms.c.format))).scalar() or 0)

    def count(self) -> int:
        return int(self._run(select(func.count()).select_from(rooms)).scalar_one())
