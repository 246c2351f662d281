"""Result words in the language that a group's admins have saved."""

import asyncio

import pytest
from sqlalchemy import text

from bot.store.errors import DatabaseAwayError
from tests.support.dicing import load_dice, table_fixture  # noqa: F401
from tests.support.rows import connection_to

CHECK, ENGLISH, RUSSIAN = "/roll d4 vs 1", "1d4 vs 1 = Success", "1d4 vs 1 = Успех"


@pytest.fixture
async def russian(table):
    table.group.promote(table.ann)
    assert (await table.ask(CHECK)).text.startswith(ENGLISH)
    await table.stage.say(table.ann, "/opt LANG ru", table.group)
    return table


async def test_a_saved_language_words_results_at_once_and_only_in_its_group(russian, monkeypatch):
    load_dice(monkeypatch, 2)
    assert (await russian.ask(CHECK, russian.bo)).text == f"{RUSSIAN}\nИтого 2, разница +1"
    assert (await russian.ask("/ask")).text in ("Да ✅", "Нет ❌")
    secret = await russian.ask("/secret d4 vs 1")
    assert (await russian.stage.press(russian.ann, "Peek", secret)).text.startswith(RUSSIAN)
    assert (await russian.stage.say(russian.ann, CHECK))[0].text.startswith(ENGLISH)
    assert "can't read" in (await russian.ask("/roll $")).text


async def test_rolls_share_one_look_up_and_keep_its_language_while_the_database_is_away(russian, monkeypatch):
    await russian.ask(CHECK)
    attempts = []

    async def away(work):
        attempts.append(work)
        raise DatabaseAwayError

    languages = russian.stage.bot.services.languages
    monkeypatch.setattr(languages, "_database", type("Away", (), {"briefly": staticmethod(away)}))
    for seconds, look_ups in ((0, 0), (59, 0), (2, 1), (1, 1)):
        await russian.stage.wait(seconds)
        assert (await russian.ask(CHECK)).text.startswith(RUSSIAN)
        assert len(attempts) == look_ups


async def test_a_database_that_hangs_delays_no_roll_for_long(russian, monkeypatch):
    released = asyncio.Event()

    async def hang(_work):
        await released.wait()
        raise DatabaseAwayError

    monkeypatch.setattr("bot.telegram.languages._PATIENCE_SECONDS", 0)
    monkeypatch.setattr(russian.stage.bot.services.database, "transact", hang)
    for _ in range(2):
        assert (await russian.ask(CHECK)).text.startswith(ENGLISH)
    released.set()
    monkeypatch.undo()


async def test_a_damaged_row_gives_english(russian, logs):
    with connection_to(russian.stage.data_dir) as connection:
        connection.execute(text("UPDATE records SET sealed = x'00'"))
    assert (await russian.ask(CHECK)).text.startswith(ENGLISH)
    logs[:] = [event for event in logs if event["event"] != "options damaged"]
