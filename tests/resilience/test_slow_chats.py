"""No chat waits for another, and an update that is confirmed early is kept until it is handled."""

from unittest.mock import AsyncMock, patch

import pytest

from bot.sandbox import Delay, Hang
from bot.store.errors import DatabaseAwayError
from bot.store.inbox import Inbox
from bot.telegram.mafia import group_watch
from bot.telegram.updates.parsing import read_update
from tests.support.players import Party
from tests.support.rows import all_rows


async def seconds_for_a_roll(stage):
    roller, asked = stage.world.person("Roller"), stage.clock.now()
    roller.say("/roll d6")
    while not roller.received() and stage.clock.now() - asked < 3:
        await stage.wait(0.1)
    return stage.clock.now() - asked


async def stuck_lobby(stage, size=2):
    party, hang = await Party.in_group(stage, size), Hang()
    stage.world.faults.add(hang, "getChatMember", chat_id=party.group.id)
    await party.say(party.host, "/mafia bots 1")
    return party, hang


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_a_chat_whose_look_up_hangs_holds_up_no_other_and_keeps_its_order(stage, webhook):
    await stage.restart(webhook=webhook)
    party, hang = await stuck_lobby(stage)
    crowd = [stage.world.person(f"P{number}") for number in range(120)]
    for person in crowd:
        person.press("Leave", party.board)
    party.host.say("/mafia bots 3", party.group)
    assert await seconds_for_a_roll(stage) < 1
    hang.release()
    await stage.wait(1)
    assert "5 players" in await party.say(party.host, "/count")
    assert all_rows(stage.data_dir)["inbox"] == []


async def test_a_storm_of_joins_holds_up_no_roll_and_is_answered_in_time(stage):
    await stage.pace()
    party = await Party.in_group(stage, 1)
    crowd = [stage.world.person(f"P{number}", started=number % 2 == 0) for number in range(20)]
    stage.world.faults.hook = lambda call: None if call.method == "getUpdates" else Delay(0.1)
    presses = [person.press("Join", party.board) for _ in range(15) for person in crowd]
    assert await seconds_for_a_roll(stage) < 1
    await stage.wait(5, step=0.1)
    assert all(press.answered for press in presses)
    assert all(press.url for press in presses if not press.person.private.started)
    stage.world.faults.clear()
    await stage.wait(7, step=1)
    assert "11 players" in party.board.text


async def test_an_update_that_was_confirmed_early_is_sealed_and_outlives_the_process(stage):
    party, hang = await stuck_lobby(stage)
    party.host.say("/mafia bots 3", party.group)
    await stage.wait(1, step=0.1)
    assert stage.world.updates.pending == 0
    stored = all_rows(stage.data_dir)["inbox"]
    assert len(stored) == 2
    assert "bots" not in repr(stored)
    await stage.bot.intake.tasks.cancel()
    hang.release()
    await stage.restart()
    assert "5 players" in await party.say(party.host, "/count")
    assert all_rows(stage.data_dir)["inbox"] == []


async def test_a_handled_update_leaves_the_inbox_though_the_first_try_fails(stage):
    _, hang = await stuck_lobby(stage)
    await stage.wait(1, step=0.1)
    with patch.object(Inbox, "remove", side_effect=DatabaseAwayError):
        hang.release()
        await stage.wait(3, step=1)
    assert len(all_rows(stage.data_dir)["inbox"]) == 1
    await stage.wait(3, step=1)
    assert all_rows(stage.data_dir)["inbox"] == []


async def test_while_the_database_is_away_dice_go_on_however_much_waits_for_it(bare_stage, logs, monkeypatch):
    stage = bare_stage
    bot = await stage.start()
    ann = stage.world.person("Ann")
    group = stage.world.group("Friends", [ann])

    async def away(_work):
        raise DatabaseAwayError

    monkeypatch.setattr(bot.services.database, "transact", away)
    ann.say("/mafia", group)
    assert await seconds_for_a_roll(stage) < 1
    for _ in range(150):
        ann.say("chatter", group)
    assert await seconds_for_a_roll(stage) < 1
    monkeypatch.undo()
    await stage.wait(10, step=1)
    assert "Join" in ann.last(group).labels


@pytest.fixture
async def talker(stage):
    """In a group that the bot has found to have no game."""
    ann = stage.world.person("Ann")
    group = stage.world.group("Friends", [ann])
    await stage.say(ann, "Who is free on Friday?", group)
    return ann, group


async def test_talk_where_there_is_no_game_is_not_parsed_but_a_command_is(stage, talker, monkeypatch):
    ann, group = talker
    parsed = AsyncMock(side_effect=read_update)
    monkeypatch.setattr("bot.telegram.updates.intake.read_update", parsed)
    await stage.say(ann, "Or on Saturday?", group)
    assert not parsed.called
    (answer,) = await stage.say(ann, "\u200f/roll d1+6", group)
    assert "7" in answer.text


async def test_talk_right_behind_the_command_that_opens_a_game_is_watched(stage, talker, monkeypatch):
    ann, group = talker
    watched = AsyncMock(side_effect=group_watch.admit_message)
    monkeypatch.setattr(group_watch, "admit_message", watched)
    ann.say("/mafia", group)
    ann.say("Join up!", group)
    await stage.settle()
    assert [call.args[1].message.text for call in watched.call_args_list] == ["Join up!"]
