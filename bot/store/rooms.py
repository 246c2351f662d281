"""Saved games, the lookups by which they are found, and the updates they have already counted."""

from collections.abc import Iterable
from dataclasses import dataclass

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


class Rooms(Table):
    def find(self, lookup: RoomLookup) -> bytes | None:
        sql = "SELECT room FROM doors WHERE door = :door"
        key: bytes | None = self._sql.value(sql, door=self._keys.hash(*lookup))
        return key

    def load(self, key: bytes, *, lock: bool) -> SavedRoom | None:
        # On SQLite the transaction holds the whole database already.
        locking = " FOR UPDATE" if lock and self._sql.shared else ""
        rows = self._sql.rows(f"SELECT format, sealed FROM rooms WHERE id = :key{locking}", key=key)
        if not rows:
            return None
        version, sealed = rows[0]
        return SavedRoom(key, version, self._keys.unseal(sealed, key))

    def save(self, room: SavedRoom, due_at: float | None) -> None:
        self._sql.run(
            "INSERT INTO rooms (id, format, sealed, due_at) VALUES (:key, :format, :sealed, :due_at) "
            "ON CONFLICT (id) DO UPDATE "
            "SET format = excluded.format, sealed = excluded.sealed, due_at = excluded.due_at",
            key=room.key,
            format=room.format,
            sealed=self._keys.seal(room.content, room.key),
            due_at=due_at,
        )

    def delete(self, key: bytes) -> None:
        for table, column in (("doors", "room"), ("receipts", "room"), ("rooms", "id")):
            self._sql.run(f"DELETE FROM {table} WHERE {column} = :key", key=key)

    def add_lookups(self, key: bytes, lookups: Iterable[RoomLookup]) -> None:
        # One order for all workers, so that two of them cannot each hold a lookup the other wants.
        for lookup in sorted(lookups, key=str):
            opened = self._sql.rows(
                "INSERT INTO doors (door, room) VALUES (:door, :key) ON CONFLICT DO NOTHING RETURNING room",
                door=self._keys.hash(*lookup),
                key=key,
            )
            if not opened:
                raise LookupTakenError(lookup)

    def remove_lookups(self, key: bytes, lookups: Iterable[RoomLookup]) -> None:
        rows = [{"door": self._keys.hash(*lookup), "key": key} for lookup in lookups]
        self._sql.run_for_each("DELETE FROM doors WHERE door = :door AND room = :key", rows)

    def note_update(self, key: bytes, update_id: int) -> bool:
        """False if any room has counted it before: sent again, it may find its sender in another."""
        noted = self._sql.rows(
            "INSERT INTO receipts (room, receipt) VALUES (:key, :receipt) "
            "ON CONFLICT DO NOTHING RETURNING room",
            key=key,
            receipt=self._keys.hash("update", update_id),
        )
        return bool(noted)

    def due(self, now: float, newest_format: int, limit: int) -> list[bytes]:
        sql = "SELECT id FROM rooms WHERE due_at <= :now AND format <= :newest ORDER BY due_at LIMIT :limit"
        return [key for (key,) in self._sql.rows(sql, now=now, newest=newest_format, limit=limit)]

    def hasten(self, *, due_before: float, to: float) -> None:
        self._sql.run("UPDATE rooms SET due_at = :to WHERE due_at < :before", before=due_before, to=to)

    def postpone(self, key: bytes, to: float) -> None:
        self._sql.run("UPDATE rooms SET due_at = :to WHERE id = :key", key=key, to=to)

    def newest_format(self) -> int:
        return int(self._sql.value("SELECT coalesce(max(format), 0) FROM rooms"))

    def count(self) -> int:
        return int(self._sql.value("SELECT count(*) FROM rooms"))
