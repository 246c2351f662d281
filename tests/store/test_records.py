import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, text

from bot.store.errors import DamagedRowError
from bot.store.opening import open_database
from bot.store.outbox import NewMessage
from tests.fixtures.saved import FOLDER, SECRET_KEY
from tests.support.rows import all_rows, connection_to


async def get(database, name, **details):
    return await database.transact(lambda tx: tx.records.get(name, **details))


async def put(database, name, value, expires_at=None):
    await database.transact(lambda tx: tx.records.put(name, value=value, expires_at=expires_at))


async def test_a_record_is_found_until_it_expires_and_each_put_sets_that_anew(database):
    await put(database, "score", 1, expires_at=100)
    assert [await get(database, "score", now=now) for now in (99.5, 100)] == [1, None]
    assert await get(database, "score") is None
    await put(database, "score", 2, expires_at=200)
    assert await get(database, "score", now=100) == 2
    await put(database, "score", 3)
    assert await get(database, "score", now=10**10) == await get(database, "score") == 3


async def test_expired_records_are_deleted_with_their_messages_and_nothing_else(database, place):
    def keep(tx):
        for name, expires_at in {"old": 100, "fresh": 101, "lasting": None}.items():
            tx.records.put(name, value=name, expires_at=expires_at)
            tx.outbox.add(tx.records.key(name), [NewMessage(1, b"board", "board")], 0)
        tx.records.delete_expired(100)
        return {tx.records.key("fresh"), tx.records.key("lasting")}

    left = await database.transact(keep)
    rows = all_rows(place)
    assert {row.id for row in rows["records"]} == {row.room for row in rows["outbox"]} == left


async def test_changes_under_the_lock_lose_nothing_even_before_the_record_exists(database):
    def count(tx):
        tx.records.lock("count")
        tx.records.put("count", value=(tx.records.get("count") or 0) + 1)

    await asyncio.gather(*(database.transact(count) for _ in range(40)))
    assert await get(database, "count") == 40


@pytest.mark.parametrize("damage", [b"", b"short", b"x" * 60])
async def test_a_damaged_record_says_so_and_can_be_replaced(database, place, damage):
    await put(database, "score", 1)
    with connection_to(place) as connection:
        connection.execute(text("UPDATE records SET sealed = :damage"), {"damage": damage})
    with pytest.raises(DamagedRowError):
        await get(database, "score")
    await put(database, "score", 2)
    assert await get(database, "score") == 2


def restore_first_schema(place):
    """The rows that the first release saved, in that release's tables."""
    with closing(sqlite3.connect(":memory:")) as saved, connection_to(place) as connection:
        saved.executescript((FOLDER / "format-1.sql").read_text())
        saved.row_factory = sqlite3.Row
        migrations = Config(attributes={"connection": connection})
        migrations.set_main_option("script_location", "bot.store:migrations")
        command.upgrade(migrations, "001")
        schema = MetaData()
        schema.reflect(connection)
        for name in schema.tables.keys() - {"alembic_version"}:
            rows = [dict(row) for row in saved.execute(f"SELECT * FROM {name}")]
            connection.execute(schema.tables[name].insert(), rows)


async def test_the_first_release_s_database_opens_whole_and_its_records_never_expire(settings, place):
    restore_first_schema(place)
    before = all_rows(place)
    with open_database(settings.model_copy(update={"secret_key": SECRET_KEY})) as database:
        await database.transact(lambda tx: tx.records.delete_expired(10**12))
        assert await database.transact(lambda tx: tx.records.get("options", -1000)) == {"SCENARIO": "town"}
        after = all_rows(place)
        await put(database, "score", 1, expires_at=100)
        assert await get(database, "score", now=99) == 1
    assert after["records"] == [(*row, None) for row in before["records"]]
    for table in ("rooms", "doors", "receipts", "outbox", "key_check"):
        assert after[table] == before[table] != []
