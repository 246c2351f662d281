"""Starts today's bot on a database that version 0.1.0 wrote."""

from alembic import command
from alembic.config import Config
from sqlalchemy import LargeBinary, MetaData

from tests.support.postgres import SECRET_KEY, database_settings
from tests.support.rows import connection_to


async def open_released(stage, tables, postgres_url=None):
    stage.data_dir.mkdir()
    _restore(postgres_url or stage.data_dir, tables)
    await stage.start(**database_settings(postgres_url) if postgres_url else {"secret_key": SECRET_KEY})


def _restore(place, tables):
    """Builds that version's schema, and fills it with these rows."""
    with connection_to(place) as connection:
        migrations = Config(attributes={"connection": connection})
        migrations.set_main_option("script_location", "bot.store:migrations")
        command.upgrade(migrations, "001")
        schema = MetaData()
        schema.reflect(connection)
        for name, rows in tables.items():
            table = schema.tables[name]
            binary = {column.name for column in table.columns if isinstance(column.type, LargeBinary)}
            for row in rows:
                values = {key: value and bytes.fromhex(value) for key, value in row.items() if key in binary}
                # The database numbers the outbox itself.
                plain = {key: value for key, value in row.items() if key not in {*binary, "id"}}
                connection.execute(table.insert().values(values | plain))
