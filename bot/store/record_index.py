"""Says which expiring records name a person or a group, so that they can be found and erased."""

from collections.abc import Iterable

from bot.store.database import Transaction
from bot.store.errors import DamagedRowError

Subject = int | str
"""A user's or a group's id, or a username."""


class RecordIndex:
    """Each kind of record has its own, so that an entry expires with the records of its kind."""

    def __init__(self, tx: Transaction, kind: str, now: float) -> None:
        self._records = tx.records
        self._kind = kind
        self._now = now

    def find(self, subject: Subject) -> dict[str, float]:
        """The keys of the records that name it, each with the moment when it expires."""
        try:
            entries = self._records.get("index", self._kind, subject, now=self._now) or {}
        except DamagedRowError:
            return {}
        return {key: until for key, until in entries.items() if until > self._now}

    def update(self, key: str, before: Iterable[Subject], after: Iterable[Subject], until: float) -> None:
        """The record named the subjects in `before`, and now names those in `after`."""
        named = set(after)
        # In one order, so that two workers never wait for each other.
        for subject in sorted({*before, *named}, key=str):
            name = ("index", self._kind, subject)
            self._records.lock(*name)
            entries = self.find(subject) | {key: until}
            if subject not in named:
                del entries[key]
            if entries:
                self._records.put(*name, value=entries, expires_at=max(entries.values()))
            else:
                self._records.delete(*name)
