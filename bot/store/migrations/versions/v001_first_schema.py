"""Rooms and their doors, the outbox, and records."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def _bytes(name: str, *, primary_key: bool = False, index: bool = False) -> sa.Column[bytes]:
    return sa.Column(name, sa.LargeBinary, nullable=False, primary_key=primary_key, index=index)


def upgrade() -> None:
    op.create_table("key_check", _bytes("fingerprint", primary_key=True))
    op.create_table("records", _bytes("id", primary_key=True), _bytes("sealed"))
    op.create_table(
        "rooms",
        _bytes("id", primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
        _bytes("sealed"),
    )
    op.create_table("doors", _bytes("door", primary_key=True), _bytes("room", index=True))
    op.create_table("receipts", _bytes("receipt", primary_key=True), _bytes("room", index=True))
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _bytes("chat"),
        _bytes("room", index=True),
        sa.Column("slot", sa.LargeBinary, unique=True),
        sa.Column("place", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.Column("background", sa.Boolean, nullable=False),
        sa.Column("prompt", sa.Boolean, nullable=False),
        sa.Column("queued_at", sa.Double, nullable=False),
        sa.Column("sealed_message_id", sa.LargeBinary),
        _bytes("sealed"),
        # A reused id would let a late delivery report finish somebody else's message.
        sqlite_autoincrement=True,
    )
    waiting = sa.text("waiting")
    op.create_index(
        "ix_outbox_waiting", "outbox", ["chat", "place"], sqlite_where=waiting, postgresql_where=waiting
    )
