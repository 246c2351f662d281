"""A look into a database from outside the bot."""

from contextlib import contextmanager

from sqlalchemy import create_engine, inspect, text

from tests.support.postgres import database_settings


@contextmanager
def connection_to(place):
    """`place` is a data folder or a `DATABASE_URL`."""
    is_url = isinstance(place, str)
    engine = create_engine(
        database_settings(place)["database_url"] if is_url else f"sqlite:///{place}/dicedon.sqlite"
    )
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def all_rows(place):
    with connection_to(place) as connection:
        tables = inspect(connection).get_table_names()
        return {name: connection.execute(text(f"SELECT * FROM {name}")).all() for name in tables}


def rows_about_games(place):
    """Counts by table. The bot's own notes and groups' options are in `records`."""
    lasting = ("alembic_version", "key_check", "records")
    return {name: len(rows) for name, rows in all_rows(place).items() if rows and name not in lasting}


def updates_in_hand(world, place):
    """Those that the bot has not confirmed, and those that it stored in order to confirm them."""
    if world.updates.pending:
        return world.updates.pending
    with connection_to(place) as connection:
        return connection.scalar(text("SELECT count(*) FROM inbox"))
