"""Copies the SQLite database with SQLite's own backup, which is safe beside a writer."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import OperatorError
from bot.store.engines import SQLITE_FILE
from bot.store.keys import KEY_FILE


def copy_database(data_dir: Path, target: Path) -> None:
    """The copy appears whole or not at all, and is readable by its owner alone."""
    source, target = (data_dir / SQLITE_FILE).resolve(), target.resolve()
    in_use = [data_dir / KEY_FILE, *(Path(f"{source}{ending}") for ending in ("", "-wal", "-shm"))]
    if target in map(Path.resolve, in_use):
        raise OperatorError("That is one of the bot's own files: choose another name for the copy.")
    try:
        if not source.is_file():
            raise OperatorError(
                "There is no database in DATA_DIR: set it to the folder that the bot runs with."
            )
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, SQLITE_FILE)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
                original.backup(copy)
            draft.replace(target)
    except OSError:
        raise OperatorError(
            "The copy cannot be written: name a file in a folder that you can write to."
        ) from None
    except sqlite3.Error:
        raise OperatorError(
            "The database cannot be copied: check its file, and the free disk space."
        ) from None
