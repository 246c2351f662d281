"""Small sealed values found by name, kept for good or until they expire."""

import json
import math
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, Executable, bindparam, delete, func, or_, select

from bot.store.engines import lock_number
from bot.store.schema import DialectInsert, outbox, records
from bot.store.table import Table

_IS_IT = records.c.id == bindparam("key")
_HAS_EXPIRED = records.c.expires_at <= bindparam("now")
_GET = select(records.c.sealed).where(_IS_IT, or_(records.c.expires_at.is_(None), ~_HAS_EXPIRED))
_DELETE = delete(records).where(_IS_IT)
_DELETE_EXPIRED = delete(records).where(_HAS_EXPIRED).returning(records.c.id)
_DELETE_MESSAGES = delete(outbox).where(outbox.c.room == bindparam("key"))
_LOCK = select(func.pg_advisory_xact_lock(bindparam("number", type_=BigInteger)))


@cache
def _put(insert: DialectInsert) -> Executable:
    new = insert(records)
    changes = {"sealed": new.excluded.sealed, "expires_at": new.excluded.expires_at}
    return new.on_conflict_do_update(index_elements=["id"], set_=changes)


class Records(Table):
    def key(self, *name: str | int) -> bytes:
        """Messages queued in the outbox under this key are forgotten when the record expires."""
        return self._keys.hash(*name)

    def lock(self, *name: str | int) -> None:
        """Makes other workers' `lock` wait until this transaction ends, even if the record is missing."""
        # On SQLite transactions run one at a time.
        if self._shared:
            self._run(_LOCK, number=lock_number(self.key(*name)))

    def get(self, *name: str | int, now: float = math.inf) -> Any:
        """None if it is missing or has expired. A record that expires is found only when `now` is given."""
        key = self.key(*name)
        sealed = self._run(_GET, key=key, now=now).scalar()
        return None if sealed is None else json.loads(self._keys.unseal(sealed, key))

    def put(self, *name: str | int, value: object, expires_at: float | None = None) -> None:
        key = self.key(*name)
        sealed = self._keys.seal(json.dumps(value).encode(), key)
        self._run(_put(self._insert), id=key, sealed=sealed, expires_at=expires_at)

    def delete(self, *name: str | int) -> None:
        self._run(_DELETE, key=self.key(*name))

    def delete_expired(self, now: float) -> None:
        expired = self._run(_DELETE_EXPIRED, now=now).scalars()
        self._run_for_each(_DELETE_MESSAGES, [{"key": key} for key in expired])
