"""`dicedon backup FILE`: a consistent copy of the SQLite database, taken while the bot runs."""

import argparse
import shlex
import sys
from pathlib import Path

from bot.errors import OperatorError
from bot.settings import load_settings
from bot.store.backup import copy_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the copy; an earlier one is replaced")


def execute(arguments: argparse.Namespace) -> int:
    try:
        settings = load_settings()
        if settings.database_url:
            command = f'pg_dump "$DATABASE_URL" > {shlex.quote(str(arguments.file))}'
            raise OperatorError(f"The database is PostgreSQL, so nothing was copied: run `{command}`.")
        copy_database(settings.data_dir, arguments.file)
    except OperatorError as error:
        print(error, file=sys.stderr)
        return 1
    key = "SECRET_KEY" if settings.secret_key else "secret.key from DATA_DIR"
    print(f"Copied the database to {arguments.file}. It opens only with {key}: keep that somewhere else.")
    return 0
