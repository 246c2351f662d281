import stat
import subprocess
import sys

import pytest
from sqlalchemy import text

from bot.errors import OperatorError
from bot.settings import Settings
from bot.store.opening import open_database, sole_use
from bot.store.rooms import SavedRoom
from tests.support.postgres import SECRET_KEY, database_settings
from tests.support.rows import all_rows, connection_to

# Processes, since Alembic keeps its state in globals. The barrier makes them migrate at the same moment.
FOUR_WORKERS = """
import multiprocessing, sys, psycopg
from bot.settings import Settings
from bot.store.opening import open_database

forks = multiprocessing.get_context("fork")
barrier = forks.Barrier(4)

def start():
    barrier.wait()
    with open_database(Settings(_env_file=None, database_url=sys.argv[1], secret_key=sys.argv[2])):
        pass

workers = [forks.Process(target=start) for _ in range(4)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
sys.exit(any(worker.exitcode for worker in workers))
"""


def refusal(settings, **details):
    with pytest.raises(OperatorError) as refused, open_database(settings, **details):
        pass
    return str(refused.value)


def test_workers_that_start_together_migrate_once(postgres_url):
    subprocess.run([sys.executable, "-c", FOUR_WORKERS, postgres_url, SECRET_KEY], check=True)
    rows = all_rows(postgres_url)
    assert len(rows["alembic_version"]) == len(rows["key_check"]) == 1


def test_another_key_is_refused(database, settings, place):
    before = all_rows(place)
    assert "key does not open" in refusal(settings.model_copy(update={"secret_key": "another"}))
    assert all_rows(place) == before


@pytest.mark.parametrize("upgrade", [True, False])
def test_a_newer_schema_is_refused_untouched(database, settings, place, upgrade):
    with connection_to(place) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    before = all_rows(place)
    assert "newer Dicedon" in refusal(settings, upgrade=upgrade)
    assert all_rows(place) == before


async def test_a_newer_game_is_refused_untouched(database, settings, place):
    await database.transact(lambda tx: tx.rooms.save(SavedRoom(b"room", 2, b"?"), 0))
    before = all_rows(place)
    assert "newer Dicedon" in refusal(settings, game_format=1)
    assert all_rows(place) == before


def test_the_generated_key_and_the_database_are_the_owners_alone(tmp_path):
    settings = Settings.model_construct(data_dir=tmp_path / "new")
    with open_database(settings) as first, open_database(settings) as second:
        assert first.keys.hash("x") == second.keys.hash("x")
        assert {stat.S_IMODE(path.stat().st_mode) for path in settings.data_dir.iterdir()} == {0o600}


def test_a_damaged_file_is_refused(tmp_path):
    (tmp_path / "secret.key").write_text("key")
    (tmp_path / "dicedon.sqlite").write_bytes(b"not a database " * 100)
    assert "restore a backup" in refusal(Settings.model_construct(data_dir=tmp_path))


def test_only_one_bot_runs_on_sqlite(tmp_path):
    settings = Settings.model_construct(data_dir=tmp_path)
    with sole_use(settings), pytest.raises(OperatorError, match="Another Dicedon"), sole_use(settings):
        pass


async def test_a_database_in_sql_ascii_works(postgres):
    url = postgres.new_database("--encoding=SQL_ASCII", "--template=template0")
    with open_database(Settings.model_construct(**database_settings(url))) as database:
        await database.transact(lambda tx: tx.records.put("name", value="دارا"))
        assert await database.transact(lambda tx: tx.records.get("name")) == "دارا"


def test_a_start_that_is_refused_for_a_missing_key_leaves_no_new_one(tmp_path):
    settings = Settings.model_construct(data_dir=tmp_path)
    with open_database(settings.model_copy(update={"secret_key": SECRET_KEY})):
        pass
    assert "restore secret.key" in refusal(settings)
    assert not (tmp_path / "secret.key").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda key: key.write_bytes(b"\xff\xfe\x80"), "cannot be read"),
        (lambda key: key.mkdir(), "cannot be read"),
        (lambda key: key.touch(), "is empty"),
    ],
    ids=["binary", "folder", "empty"],
)
def test_a_key_file_that_is_of_no_use_is_named(tmp_path, spoil, cause):
    spoil(tmp_path / "secret.key")
    assert f"secret.key in DATA_DIR {cause}" in refusal(Settings.model_construct(data_dir=tmp_path))
