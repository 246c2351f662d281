import stat

import pytest

from bot.cli import main
from tests.support.players import Party


@pytest.fixture
def backup(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "data"))
    return lambda file: (main(["backup", str(file)]), "".join(capsys.readouterr()))


async def test_a_copy_taken_in_mid_game_plays_on_from_there(stage, backup, tmp_path):
    party, copy = await Party.playing(stage, 5), tmp_path / "copy.sqlite"
    copy.write_text("an earlier copy")
    status, printed = backup(copy)
    assert (status, "secret.key" in printed, stat.S_IMODE(copy.stat().st_mode)) == (0, True, 0o600)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "copy.sqlite"}
    await stage.stop()
    for path in stage.data_dir.glob("dicedon.sqlite*"):
        path.unlink()
    copy.rename(stage.data_dir / "dicedon.sqlite")
    await stage.start()
    await party.kill(party.citizens[0])
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("data/dicedon.sqlite", "own files"),
        ("data/../data/dicedon.sqlite-wal", "own files"),
        ("data/secret.key", "own files"),
        ("missing/copy", "cannot be written"),
        ("data", "cannot be written"),
    ],
)
async def test_a_place_where_no_copy_can_go_is_refused(stage, backup, file, cause):
    status, printed = backup(file)
    assert (status, cause in printed) == (1, True)


def test_with_no_database_nothing_is_made(backup, tmp_path):
    status, printed = backup("copy")
    assert (status, "no database in DATA_DIR" in printed, list(tmp_path.iterdir())) == (1, True, [])


def test_with_postgres_it_says_what_to_run_and_not_the_password(backup, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://ann:hunter2@localhost/dicedon")
    status, printed = backup("my copy.sql")
    assert (status, "hunter2" in printed) == (1, False)
    assert """pg_dump "$DATABASE_URL" > 'my copy.sql'""" in printed
