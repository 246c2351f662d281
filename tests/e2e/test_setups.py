"""Named set-ups, and the links that carry one."""

import random

import pytest

from bot.hosting.preferences import Preferences
from bot.hosting.setup_codes import read_code, write_code
from bot.mafia import SCENARIOS, Lineup, Mode, Option, option_values, options_in_use, rules_for
from tests.mafia.added.scenario import DEPOT
from tests.support.players import Party


async def town_lobby(stage, *options):
    """With an admin for a host, and a Witch among the roles."""
    party = await Party.in_group(stage, 2, options=["SCENARIO town", "DAY-TIME 240", *options])
    party.group.promote(party.host)
    await stage.press(party.host, "Roles", party.group)
    editor = party.host.last() if options else party.board
    party.host.press_data(editor.buttons[0].data.partition(":menu:")[0] + ":count:witch +", editor)
    await stage.press(party.host, "Done", editor)
    return party


async def reopen(party):
    for person in party.people:
        await party.say(person, "/flee")
    return await party.say(party.people[1], "/game")


async def test_a_default_set_up_opens_new_lobbies_and_stays_as_it_was_saved(stage):
    party = await town_lobby(stage)
    ann, bob = party.people
    assert "admins" in await party.say(bob, "/setup save Mine")
    assert "☆ <b>Fri · Town" in await party.say(ann, "/setup save <b>Fri")
    assert "admins" in (await stage.press(bob, "☆", party.group)).text
    await stage.press(ann, "☆", party.group)
    assert "Saved" not in await party.say(ann, "/opt SCENARIO classic")
    lobby = await reopen(party)
    assert [part in lobby for part in ("Mafia · Town", "Day: 240 s", "Witch")] == [True] * 3
    await stage.press(ann, "🗑", party.group)
    await stage.press(ann, "Erase", party.group)
    assert "Mafia · Classic" in await reopen(party)


async def test_a_set_up_is_not_changed_by_the_groups_saved_options(stage):
    party = await town_lobby(stage)
    await party.say(party.host, "/setup save Friday")
    await party.say(party.host, "/opt NIGHT-TIME 45")
    assert "Night: 45 s" in await reopen(party)
    await party.say(party.people[1], "/setup friday")
    lobby = next(
        message for message in reversed(party.host.received(party.group)) if "Join" in message.labels
    )
    assert "Night: 180 s · Day: 240 s" in lobby.text


async def test_five_are_kept_and_a_name_is_saved_over(stage):
    party = await town_lobby(stage)
    for label in ("Options", "Set-ups", *["Save"] * 5):
        await stage.press(party.host, label, party.group)
    assert "Town 5" in party.board.text
    assert "can keep 5" in (await stage.press(party.host, "Save", party.group)).text
    await party.say(party.host, "/opt SCENARIO classic")
    assert "Town 2 · Classic" in await party.say(party.host, "/setup save TOWN 2")
    assert "20 characters" in await party.say(party.host, "/setup save " + "x" * 21)


async def test_a_link_carries_a_set_up_to_a_table_a_private_game_and_another_group(stage):
    party = await town_lobby(stage, "SETUP closed")
    ann, bob = party.people
    await party.say(ann, "/setup")
    assert "secret" in (await stage.press(bob, "Link", party.group)).text
    link = (await stage.press(ann, "Link", party.group)).url
    assert "Witch" not in party.transcript

    for way, title in [("Face to face", "Town · face to face"), ("Private game", "Town · private game")]:
        moderator = stage.world.person("Mo")
        moderator.follow(link)
        await stage.settle()
        card = moderator.last()
        assert [part in card.text for part in ("Day: 240 s", "Witch ×1", link)] == [True] * 3
        await stage.press(moderator, way)
        assert title in moderator.last().text

    others = Party(stage, [zoe := stage.world.person("Zoe")], stage.world.group("Others", [zoe]))
    parameter = card.find_button("Play in a group").url.partition("?startgroup=")[2]
    assert "can't read" in await others.say(zoe, f"/start {parameter[:-1]}")
    assert "Day: 240 s" in await others.say(zoe, f"/start@{stage.world.bot_username} {parameter}")


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=lambda scenario: scenario.id)
def test_a_code_holds_any_options_with_a_full_tables_roles_and_no_slip_is_misread(scenario):
    dice = random.Random(scenario.id)
    for _ in range(30):
        in_use = options_in_use(rules_for(Mode.GROUP, {"SCENARIO": scenario.id}))
        options = {str(option): dice.choice(option_values(option)) for option in in_use}
        roles = dice.sample(scenario.roles[1:], min(30, len(scenario.roles) - 1))
        pinned = {role.id: dice.choice((0, 1, 1, 1, 1 if role.unique else 2)) for role in roles}
        attributes = tuple(each.trait.id for each in scenario.attributes)
        setup = Preferences(
            options | {Option.SCENARIO: scenario.id}, Lineup(None, attributes, tuple(pinned.items()))
        )
        code = write_code(setup)
        read = read_code(code)
        assert (read.options, dict(read.lineup.pinned), read.lineup.attributes) == (
            setup.options,
            pinned,
            attributes,
        )
        place = dice.randrange(len(code) - 1)
        assert read_code(code[:place]) is read_code(code[:place] + code[place + 1 :]) is None


def test_a_code_holds_words_that_are_newer_than_its_list(depot):
    role = DEPOT.roles[-1].id
    setup = Preferences({"SCENARIO": DEPOT.id}, Lineup(pinned=((role, 1),)))
    assert read_code(write_code(setup)) == setup


@pytest.mark.parametrize(
    "made_up",
    [
        Preferences({"SCENARIO": "classic"}, Lineup(pinned=(("witch", 1),))),
        Preferences({"SCENARIO": "classic"}, Lineup(pinned=(("citizen", 1),))),
        Preferences({"SCENARIO": "classic"}, Lineup(pinned=(("mafioso", 10**6),))),
        Preferences({"SCENARIO": "classic"}, Lineup(attributes=("lovers",))),
        Preferences({"SCENARIO": "town"}, Lineup(pinned=(("jailor", 2),))),
    ],
)
def test_a_code_that_no_lobby_could_give_is_refused(made_up):
    assert read_code(write_code(made_up)) is None


def test_a_link_that_is_in_chats_keeps_its_meaning():
    options = {"SCENARIO": "town", "VOTING": "runoff", "DAY-TIME": 240}
    assert read_code("pidR0QA8Qcyw") == Preferences(options, Lineup(None, ("lovers",), (("witch", 1),)))
