"""Opens the database that the settings name, checks the key against it, and brings its schema up to date."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import SQLAlchemyError

from bot.errors import OperatorError
from bot.settings import Settings
from bot.store.database import Database
from bot.store.engines import SQLITE_FILE, is_shared, postgres_engine, sqlite_engine
from bot.store.errors import StoreError
from bot.store.keys import KEY_FILE, Keys, generate_root_key, read_root_key
from bot.store.rooms import Rooms
from bot.store.schema import key_check

_UPGRADE_LOCK = 0x_D1CE_D0


@contextmanager
def open_database(
    settings: Settings, *, game_format: float = math.inf, upgrade: bool = True
) -> Iterator[Database]:
    """Refuses, untouched, a database with another key, an unknown schema or a game newer than `game_format`.

    Without `upgrade` it is only checked, which is safe beside a running bot.
    """
    engine, keys = _postgres(settings.database_url, settings) if settings.database_url else _sqlite(settings)
    database = Database(engine, keys)
    try:
        _prepare(engine, keys, game_format, upgrade)
        yield database
    finally:
        database.close()


@contextmanager
def sole_use(settings: Settings) -> Iterator[None]:
    """SQLite has no lock that could share the queue between processes, so only one may run on it."""
    if settings.database_url:
        yield
        return
    try:
        with _data_folder(settings) as folder:
            held = FileLock(folder / "dicedon.lock", blocking=False, mode=0o600).acquire()
    except Timeout:
        raise OperatorError("Another Dicedon is using DATA_DIR: stop it, or choose another folder.") from None
    with held:
        yield


@contextmanager
def _data_folder(settings: Settings) -> Iterator[Path]:
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield settings.data_dir
    except Timeout:
        raise
    except OSError:
        raise OperatorError("DATA_DIR cannot be used: set it to a folder that you can write to.") from None


def _sqlite(settings: Settings) -> tuple[Engine, Keys]:
    with _data_folder(settings) as folder:
        path = folder / SQLITE_FILE
        root = settings.secret_key or _stored_key(folder, is_new=not path.exists() or not path.stat().st_size)
        return sqlite_engine(path), Keys(root)


def _stored_key(folder: Path, *, is_new: bool) -> str:
    """Generated for a new database only: no new key would open one that exists."""
    if is_new and not (folder / KEY_FILE).exists():
        generate_root_key(folder)
    root = read_root_key(folder)
    if root is None:
        raise OperatorError(
            f"The database has no key: restore {KEY_FILE} to DATA_DIR, set the SECRET_KEY that it was "
            "made with, or start with an empty folder."
        )
    if is_new and not root:
        raise OperatorError(
            f"{KEY_FILE} in DATA_DIR is empty: restore it, or delete it to have one generated."
        )
    return root


def _postgres(url: str, settings: Settings) -> tuple[Engine, Keys]:
    if not settings.secret_key:
        raise OperatorError("DATABASE_URL needs SECRET_KEY: set it to a long random text, and keep a copy.")
    try:
        return postgres_engine(url), Keys(settings.secret_key)
    except ImportError:
        raise OperatorError("The PostgreSQL driver is missing: install Dicedon's `postgres` extra.") from None
    except (SQLAlchemyError, ValueError):
        raise OperatorError("DATABASE_URL is not valid: copy it again from your database's host.") from None


def _prepare(engine: Engine, keys: Keys, game_format: float, upgrade: bool) -> None:
    shared = is_shared(engine)
    try:
        with engine.begin() as connection:
            if shared:
                connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
            else:
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver begins none for a migration
            migrations = Config(attributes={"connection": connection})
            migrations.set_main_option("script_location", "bot.store:migrations")
            if revision := MigrationContext.configure(connection).get_current_revision():
                _check_age(connection, keys, migrations, revision, game_format)
                _check_key(connection, keys)
            if upgrade:
                _upgrade(connection, keys, migrations)
    except (SQLAlchemyError, StoreError):
        cure = (
            "DATABASE_URL, and that the server is up"
            if shared
            else "the file in DATA_DIR, or restore a backup"
        )
        raise OperatorError(f"The database cannot be opened: check {cure}.") from None


def _check_age(
    connection: Connection, keys: Keys, migrations: Config, revision: str, game_format: float
) -> None:
    known = {script.revision for script in ScriptDirectory.from_config(migrations).walk_revisions()}
    rooms = Rooms(connection, keys)
    if revision not in known or rooms.newest_format() > game_format:
        raise OperatorError(
            "The database was written by a newer Dicedon: upgrade to that version, or restore a backup."
        )


def _check_key(connection: Connection, keys: Keys) -> None:
    if connection.scalar(select(key_check)) != keys.hash("key check"):
        raise OperatorError(
            "The secret key does not open this database: restore the SECRET_KEY or secret.key "
            "it was made with, or start with an empty database."
        )


def _upgrade(connection: Connection, keys: Keys, migrations: Config) -> None:
    command.upgrade(migrations, "head")
    if connection.scalar(select(key_check)) is None:
        connection.execute(key_check.insert().values(fingerprint=keys.hash("key check")))
