import sqlite3
from contextlib import closing

import pytest

from bot.mafia import FORMAT_VERSION
from tests.fixtures.saved import FOLDER, SECRET_KEY, UPDATES_AT_MOST, cast


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
async def test_a_database_of_each_format_opens_and_its_games_play_on(bare_stage, version):
    stage = bare_stage
    stage.data_dir.mkdir()
    with closing(sqlite3.connect(stage.data_dir / "dicedon.sqlite")) as database:
        database.executescript((FOLDER / f"format-{version}.sql").read_text())
    # Telegram would not number new updates as it did those that the games have counted.
    for _ in range(UPDATES_AT_MOST):
        stage.world.updates.inject({})
    group, friends, moderator = cast(stage)
    await stage.start(secret_key=SECRET_KEY)

    assert "Ann — 🗳 1 (Bob)" in await group.say(group.host, "/vote")
    for person in group.people:
        await group.whisper(person, "/mafia role")
    await group.say(group.host, "/mafia")
    await group.try_and_lynch(group.mafia[0])
    assert "Town wins" in group.transcript
    assert "SCENARIO town" in await group.say(group.host, "/opt")

    assert "1. Hal: still in the queue" in friends.people[1].received()[0].text
    assert "Night 1" in await friends.whisper(friends.host, "/start")
    assert "Uma" in await friends.whisper(moderator, "/mafia")
