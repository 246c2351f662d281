"""Records may expire. Those that exist never do."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.add_column("records", sa.Column("expires_at", sa.Double))
    op.create_index("ix_records_expires_at", "records", ["expires_at"])
