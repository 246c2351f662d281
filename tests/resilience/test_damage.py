"""Damaged data and missing words get a clear answer, and nothing else is lost."""

import pytest
from sqlalchemy import text

from bot import i18n
from bot.sandbox import BadGateway
from tests.support.players import Party
from tests.support.rows import all_rows, connection_to

UNREADABLE = "I can't read this game's saved data"


@pytest.fixture
async def stage(bare_stage, logs):
    """These faults are logged as errors."""
    await bare_stage.start()
    return bare_stage


def execute(stage, statement, **values):
    with connection_to(stage.data_dir) as connection:
        connection.execute(text(statement), values)


def damage_room(stage, how="noise"):
    (room,) = all_rows(stage.data_dir)["rooms"]
    sealed = {"noise": bytes(64), "cut": b"", "other JSON": stage.bot.services.keys.seal(b"[1]", room.id)}
    execute(stage, "UPDATE rooms SET sealed = :sealed", sealed=sealed[how])
    return room.sealed


@pytest.mark.parametrize("language", ["en", "fa"])
async def test_a_missing_message_costs_its_words_and_not_the_game(stage, logs, monkeypatch, language):
    party = await Party.playing(stage, 5, language=language)
    for each in ("en", "fa"):
        for catalogue in (i18n._all_domains(each), i18n._catalogue(each, "mafia")):
            monkeypatch.delitem(catalogue.forms, "mafia.fate.killed")
    await party.kill(party.citizens[0])
    assert "mafia.fate.killed" in party.transcript
    assert {event["event"] for event in logs if event["log_level"] == "error"} == {"message missing"}
    await party.lynch(party.mafia[0])
    assert "dicedon verify" in party.transcript


async def test_a_translation_with_a_wrong_placeholder_gives_way_to_english(stage, monkeypatch):
    party = await Party.playing(stage, 5, language="ru")
    monkeypatch.setitem(i18n._catalogue("ru", "mafia").forms, "mafia.fate.killed", ("{имя} убит",))
    await party.kill(party.citizens[0])
    assert "was killed" in party.transcript


@pytest.mark.parametrize("how", ["noise", "cut", "other JSON"])
async def test_a_game_that_cannot_be_read_is_kept_and_plays_on_once_it_can(stage, how):
    party = await Party.playing(stage, 5)
    sound = damage_room(stage, how)
    await stage.wait(3600, step=600)
    assert "d6" in await party.say(party.host, "/roll d6")
    assert UNREADABLE in await party.say(party.host, "/mafia")
    assert UNREADABLE in await party.whisper(party.host, "hello")
    assert UNREADABLE in (await stage.press(party.host, "My role", party.group)).text
    execute(stage, "UPDATE rooms SET sealed = :sealed", sealed=sound)
    await stage.restart()
    await party.kill(party.citizens[0])
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript


async def test_a_game_that_cannot_be_read_traps_neither_its_players_nor_its_group(stage):
    party = await Party.playing(stage, 5)
    outsider = stage.world.person("Outsider")
    outsider.join(party.group)
    damage_room(stage)
    assert "left" in await party.whisper(party.people[1], "/leave")
    assert "Private game" in (await stage.say(party.people[1], "/mafia"))[0].labels
    assert UNREADABLE in await party.say(outsider, "/restart")
    await party.say(party.host, "/restart")
    assert "Join" in party.board.labels
    assert len(all_rows(stage.data_dir)["rooms"]) == 1


async def test_a_public_lobby_that_cannot_be_read_gives_up_its_listing(stage):
    await stage.say(stage.world.person("Ann"), "/mafia quick")
    damage_room(stage)
    assert "1. Bob" in (await stage.say(stage.world.person("Bob"), "/mafia quick"))[-1].text
    assert len(all_rows(stage.data_dir)["rooms"]) == 2


async def test_a_damaged_message_is_reported_and_those_behind_it_are_sent(stage):
    party = await Party.playing(stage, 5)
    stage.world.faults.add(BadGateway(), chat_id=party.group.id, times=None)
    await party.kill(party.citizens[0])
    execute(stage, "UPDATE outbox SET sealed = :noise WHERE waiting", noise=bytes(64))
    stage.world.faults.clear()
    await stage.wait(5, step=1)
    assert "was damaged" in party.transcript
    assert party.board.text.startswith("Day 1")
    await party.lynch(party.mafia[0])
    assert "Town wins" in party.transcript


async def test_a_board_whose_id_is_damaged_is_posted_anew(stage):
    party = await Party.playing(stage, 5)
    await party.night()
    execute(stage, "UPDATE outbox SET sealed_message_id = :noise", noise=bytes(40))
    await party.say(party.people[1], "/punish Ann")
    assert "(Bob)" in party.board.text


async def test_damaged_options_and_notes_stop_neither_the_start_nor_a_game(stage):
    party = await Party.in_group(stage, 1)
    await party.say(party.group.owner, "/opt DAY-TIME 99")
    await party.say(party.host, "/leave")
    execute(stage, "UPDATE records SET sealed = :noise", noise=bytes(64))
    await stage.restart()
    assert "1. Ann" in await party.say(party.host, "/mafia")


async def test_a_command_that_fails_says_so(stage, monkeypatch):
    monkeypatch.setattr("bot.dice.choices.ask", None)
    (answer,) = await stage.say(stage.world.person("Ann"), "/ask")
    assert "went wrong" in answer.text
