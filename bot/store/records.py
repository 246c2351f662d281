"""Small sealed values found by name, kept for good or until they expire."""

import json
import math
from typing import Any

from bot.store.table import Table


class Records(Table):
    def key(self, *name: str | int) -> bytes:
        """Messages queued in the outbox under this key are forgotten when the record expires."""
        return self._keys.hash(*name)

    def lock(self, *name: str | int) -> None:
        """Makes other workers' `lock` wait until this transaction ends, even if the record is missing."""
        # On SQLite the transaction holds the whole database already.
        if self._sql.shared:
            number = int.from_bytes(self.key(*name)[:8], signed=True)
            self._sql.run("SELECT pg_advisory_xact_lock(:number)", number=number)

    def get(self, *name: str | int, now: float = math.inf) -> Any:
        """None if it is missing or has expired. A record that expires is found only when `now` is given."""
        key = self.key(*name)
        sql = "SELECT sealed FROM records WHERE id = :key AND (expires_at IS NULL OR expires_at > :now)"
        sealed = self._sql.value(sql, key=key, now=now)
        return None if sealed is None else json.loads(self._keys.unseal(sealed, key))

    def put(self, *name: str | int, value: object, expires_at: float | None = None) -> None:
        key = self.key(*name)
        self._sql.run(
            "INSERT INTO records (id, sealed, expires_at) VALUES (:key, :sealed, :expires_at) "
            "ON CONFLICT (id) DO UPDATE SET sealed = excluded.sealed, expires_at = excluded.expires_at",
            key=key,
            sealed=self._keys.seal(json.dumps(value).encode(), key),
            expires_at=expires_at,
        )

    def delete(self, *name: str | int) -> None:
        self._sql.run("DELETE FROM records WHERE id = :key", key=self.key(*name))

    def delete_expired(self, now: float) -> None:
        expired = self._sql.rows("DELETE FROM records WHERE expires_at <= :now RETURNING id", now=now)
        self._sql.run_for_each("DELETE FROM outbox WHERE room = :key", [{"key": key} for (key,) in expired])
