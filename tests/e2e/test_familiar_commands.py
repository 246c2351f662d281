"""What people type without having read the manual."""

import pytest

from bot.telegram.nearest import nearest_command
from tests.support.players import Party


async def test_the_commands_of_other_bots_run_a_game(stage):
    ann, bob, *others = people = [stage.world.person(name) for name in ("Ann", "Bob", "Cyd", "Dee", "Eli")]
    party = Party(stage, people, stage.world.group("Friends", people))
    for command in ("/join", "/flee", "/players", "/forcestart", "/lynch Bob", "/stop", "/unvote"):
        assert await party.say(ann, command) == ""
        assert "No game" in await party.say(ann, command.replace(" Bob", "") + f"@{stage.world.bot_username}")
    await party.say(ann, "/startgame")
    for person in (bob, *others):
        await party.say(person, "/join")
    assert "5 players" in await party.say(bob, "/players")
    assert "roles are dealt" in await party.say(ann, "/forcestart")
    await party.night()
    await party.say(ann, "/lynch Bob")
    assert "Bob" in await party.say(bob, "/vote")
    assert await party.say(ann, "/unvote") == await party.say(bob, "/unvote")
    assert "Bob" not in await party.say(bob, "/vote")
    for person in people[:2]:
        await party.insist(person, "/stop")
    assert "(2 of 3 needed). Send /stop" in party.transcript
    await party.insist(people[2], "/stop")
    assert "called off. /mafia opens" in party.transcript
    assert await party.say(ann, "/players") == ""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("stat", "stats"),
        ("strat", "start"),
        ("ROLS", "roles"),
        ("пфьу", "game"),
        ("لشپث", "game"),
        ("игра", "game"),
        ("بازی", "game"),
        ("weather", None),
        ("", None),
    ],
)
def test_the_nearest_command(typed, meant):
    assert nearest_command(typed, ["r", "roll", "roles", "game", "start", "stats"]) == meant


async def test_an_unknown_command_is_answered_only_if_it_is_for_this_bot(stage):
    party, name = await Party.in_group(stage, 2), stage.world.bot_username
    assert await party.say(party.host, "/playrs") == await party.say(party.host, "/playrs@other_bot") == ""
    assert f"/players@{name}?" in await party.say(party.host, f"/playrs@{name}")
    assert "/mafia quick?" in await party.whisper(party.host, "/quick")
    assert "/help" in await party.whisper(party.host, "/<b>")


async def test_a_bare_code_or_roll_is_understood_outside_a_game_and_is_talk_inside(stage):
    party = await Party.in_private(stage, 1)
    bob, cyd, dee = map(stage.world.person, ("Bob", "Cyd", "Dee"))
    assert await party.whisper(bob, "d6*0+7") == await party.whisper(bob, "/roll d6*0+7") != ""
    assert await party.whisper(bob, "understand") == ""
    assert "No game has that code" in await party.whisper(bob, "ABCDE23456")
    for person, text in [(bob, party.code), (cyd, party.code.lower()), (dee, f"/join {party.code}")]:
        assert "You have joined" in await party.whisper(person, text)
    await party.whisper(bob, "3d6+2")
    assert cyd.last().text.endswith("3d6+2")
    assert "didn't see it" in await party.whisper(bob, "/hello all")
    assert "hello" not in cyd.last().text


async def test_start_in_private_leads_back_to_the_game_in_the_language_chosen_since(stage):
    party = await Party.in_group(stage, 4)
    bob = party.people[1]
    bob.language = "ru"
    await party.say(bob, "/list")
    await party.say(party.host, "/start")
    assert "Ночь 1" in bob.last().text
    assert "Ночь 1" in await party.whisper(bob, "/start")


@pytest.mark.parametrize("admin", [False, True])
async def test_the_greeting_asks_for_the_right_that_is_missing_and_opens_a_game(stage, admin):
    ann = stage.world.person("Ann")
    group = stage.world.group("Friends", [ann])
    group.kick_bot()
    group.promote(stage.world.bot) if admin else group.add(stage.world.bot, by=ann)
    await stage.settle()
    [greeting] = ann.received(group)
    assert ("delete messages" in greeting.text) is not admin
    await stage.press(ann, "Play Mafia", group)
    assert "Ann" in ann.last(group).text


async def test_startchaos_opens_the_widest_scenario_for_one_lobby(stage):
    party = await Party.in_group(stage, 2)
    ann, bob = party.people
    party.group.promote(ann)
    assert "Mafia · Classic" in await party.say(bob, "/startchaos")
    await party.say(ann, "/startchaos")
    assert party.board.text.startswith("Mafia · Grand")
    await party.insist(ann, "/stop")
    assert "Mafia · Grand" in await party.say(bob, "/startchaos")
    await party.say(bob, "/stop")
    assert "Mafia · Classic" in await party.say(ann, "/game")
    assert "Mafia · Grand" in await party.whisper(bob, "/startchaos")
