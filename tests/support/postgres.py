"""A throwaway PostgreSQL server on loopback, from the binaries that Debian installs."""

import itertools
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.settings import LOOPBACK
from tests.support.ports import free_port

SECRET_KEY = "a key for tests"
# PostgreSQL refuses to run as root.
_ACCOUNT = "nobody" if os.geteuid() == 0 else None


def find_binaries():
    on_path = shutil.which("initdb")
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *([Path(on_path)] if on_path else [])]
    return found[-1].resolve().parent if found else None


def database_settings(url):
    """For `Stage.start`, which does not pass its settings through validation."""
    return {"database_url": url.replace("postgres://", "postgresql+psycopg://"), "secret_key": SECRET_KEY}


class Postgres:
    def __init__(self, folder, durable):
        self._folder = folder
        self._durable = durable
        self._numbers = itertools.count()
        self._port = free_port()
        self._run("initdb", "--no-sync", "--auth=trust", "--username=dicedon", "--no-locale", "-E", "UTF8")

    def start(self):
        options = f"-h {LOOPBACK} -p {self._port} -k '' -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "--log=server.log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, *options):
        """Its address, as a host would hand it out."""
        name = f"dicedon_{next(self._numbers)}"
        self._run("createdb", "-h", LOOPBACK, "-p", str(self._port), "-U", "dicedon", *options, name)
        return f"postgres://dicedon@{LOOPBACK}:{self._port}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [find_binaries() / program, *arguments],
            cwd=self._folder,
            env={"PGDATA": f"{self._folder}/data", "PATH": os.defpath},
            user=_ACCOUNT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def postgres_server(*, durable=False):
    """A `durable` server waits for the disk at each commit, as a real one does."""
    with TemporaryDirectory(prefix="dicedon-postgres-") as folder:
        if _ACCOUNT:
            shutil.chown(folder, _ACCOUNT)
        server = Postgres(folder, durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    if not find_binaries():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("PostgreSQL is not installed")
    with postgres_server() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """`DATABASE_URL` for a fresh database."""
    return postgres.new_database()
