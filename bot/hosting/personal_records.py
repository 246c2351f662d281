"""Records that outlast a game and name people. They expire, and whoever they name can be taken out."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from bot.store.database import Transaction
from bot.store.errors import DamagedRowError
from bot.store.record_index import RecordIndex

KEPT_SECONDS = 12 * 3600


class PersonalRecord(msgspec.Struct, kw_only=True):
    people: dict[int, Any] = {}
    group_id: int | None = None
    expires_at: float = 0

    @property
    def subjects(self) -> set[int]:
        return {*self.people, *([self.group_id] if self.group_id else [])}


R = TypeVar("R", bound=PersonalRecord)


@dataclass(frozen=True)
class PersonalRecords(Generic[R]):
    kind: str
    type: type[R]

    def load(self, tx: Transaction, key: str | int, now: float) -> R | None:
        """Locks it until the transaction ends. None once it has expired, or if it is damaged."""
        tx.records.lock(self.kind, key)
        try:
            saved = tx.records.get(self.kind, key, now=now)
            return msgspec.convert(saved, self.type, str_keys=True) if saved else None
        except (DamagedRowError, msgspec.ValidationError):
            return None

    def save(self, tx: Transaction, key: str | int, record: R | None, now: float) -> None:
        """None deletes it."""
        before = self.load(tx, key, now) or PersonalRecord()
        if record:
            tx.records.put(self.kind, key, value=msgspec.to_builtins(record), expires_at=record.expires_at)
        else:
            tx.records.delete(self.kind, key)
        after = record or PersonalRecord()
        RecordIndex(tx, self.kind, now).update(str(key), before.subjects, after.subjects, after.expires_at)

    def naming(self, tx: Transaction, subject: int, now: float) -> list[str]:
        """The keys of those that name this person or group, the newest last."""
        found = RecordIndex(tx, self.kind, now).find(subject)
        return sorted(found, key=found.__getitem__)

    def remove(self, tx: Transaction, key: str | int, subject: int, now: float) -> None:
        """Takes a person out of it, or deletes it if the subject is its group."""
        if record := self.load(tx, key, now):
            record.people.pop(subject, None)
            self.save(tx, key, None if subject == record.group_id else record, now)

    def move(self, tx: Transaction, old_id: int, new_id: int, now: float) -> None:
        """Follows a group to its new id."""
        for key in self.naming(tx, old_id, now):
            if record := self.load(tx, key, now):
                record.group_id = new_id
                self.save(tx, key, None, now)
                self.save(tx, new_id if key == str(old_id) else key, record, now)
