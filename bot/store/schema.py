"""The tables as the newest migration leaves them, for building queries."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

METADATA = sa.MetaData()

DialectInsert = Callable[[sa.Table], postgresql.Insert | sqlite.Insert]
"""ON CONFLICT reads the same on both databases, but each has its own `insert` for it."""


def _table(name: str, **columns: Any) -> sa.Table:
    return sa.Table(name, METADATA, *(sa.Column(column, kind) for column, kind in columns.items()))


key_check = _table("key_check", fingerprint=sa.LargeBinary)
records = _table("records", id=sa.LargeBinary, sealed=sa.LargeBinary, expires_at=sa.Double)
rooms = _table("rooms", id=sa.LargeBinary, format=sa.Integer, due_at=sa.Double, sealed=sa.LargeBinary)
room_lookups = _table("doors", door=sa.LargeBinary, room=sa.LargeBinary)
receipts = _table("receipts", receipt=sa.LargeBinary, room=sa.LargeBinary)
inbox = _table("inbox", id=sa.LargeBinary, sealed=sa.LargeBinary)
outbox = _table(
    "outbox",
    id=sa.BigInteger,
    chat=sa.LargeBinary,
    room=sa.LargeBinary,
    slot=sa.LargeBinary,
    place=sa.BigInteger,
    revision=sa.Integer,
    waiting=sa.Boolean,
    background=sa.Boolean,
    prompt=sa.Boolean,
    queued_at=sa.Double,
    sealed_message_id=sa.LargeBinary,
    sealed=sa.LargeBinary,
)
