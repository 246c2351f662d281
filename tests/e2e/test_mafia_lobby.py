import re

import pytest

from bot.i18n import translator
from bot.mafia import SCENARIOS
from tests.support.players import NAMES, Party, role_of
from tests.support.rows import all_rows


@pytest.fixture
def ann(stage):
    return stage.world.person("Ann")


async def test_outside_a_game_commands_say_so_and_bang_verbs_stay_silent(stage, ann):
    party = Party(stage, [ann], stage.world.group("Friends", [ann]))
    for verb in (
        "register",
        "leave",
        "list",
        "count",
        "vote",
        "kill x",
        "punish x",
        "timeout",
        "extend",
        "opt",
    ):
        assert await party.say(ann, f"/{verb}") == "No game is running here. /mafia starts one."
        assert await party.say(ann, f"!{verb}") == ""
    assert await party.say(ann, "!start") == ""
    assert await party.say(ann, "/start") == await party.say(ann, "/help")
    assert await party.whisper(ann, "hello") == ""


async def test_someone_the_bot_cannot_write_to_is_seated_by_a_link_that_is_theirs_alone(stage):
    party = await Party.in_group(stage, 1)
    newcomer, outsider = stage.world.person("New", started=False), stage.world.person("Out")
    party.group.add(newcomer)
    link = (await stage.press(newcomer, "Join", party.group)).url
    assert "New" not in party.board.text

    outsider.follow(link)
    newcomer.follow(link)
    await stage.settle()
    assert "made for someone else" in outsider.last().text
    assert "You have joined" in newcomer.last().text
    assert "2 players\n1. Ann 👑\n2. New\n" in party.board.text


async def test_a_host_who_never_started_the_bot_must_before_the_deal(stage):
    host = stage.world.person("Ann", started=False)
    party = Party(stage, [host], stage.world.group("Friends", [host]))
    await party.say(host, "/mafia")
    link = next(b.url for message in host.received(party.group) for b in message.buttons if b.url)
    await party.say(host, "/mafia bots 4")
    assert "I can't write to: Ann" in await party.say(host, "/start")
    host.follow(link)
    assert "roles are dealt" in await party.say(host, "/start")
    assert role_of(host) in SCENARIOS["classic"].role


async def test_the_host_passes_on_and_after_three_minutes_any_player_may_start(stage):
    party = await Party.in_group(stage, 5, options=["AUTO-START 0"])
    ann, bob, cyd, *_ = party.people
    assert "Bob is the host now" in await party.say(ann, "/leave")
    assert "any seated player can" in (await stage.press(cyd, "Start", party.group)).text
    await stage.wait(180)
    await stage.press(cyd, "Start", party.group)
    assert "Night 1" in bob.last().text


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("/start 2", "won before it began"),
        ("/start 0", "needs an enemy"),
        ("/start two", "up to three numbers"),
        ("/opt colour red", "no such option"),
        ("/opt day-time 5", "DAY-TIME can be: 30…900"),
        ("/opt lang", "LANG can be: en, es"),
        ("/mafia bots", "How many"),
        ("/mafia bots 99", "seats 35"),
        ("/mafia dance", "/mafia rules"),
        ("/mafia quick", "private chat"),
    ],
)
async def test_bad_input_gets_a_clear_answer_and_changes_nothing(stage, command, answer):
    party = await Party.in_group(stage, 4)
    lobby = party.board.text
    assert answer in await party.say(party.host, command)
    assert party.board.text == lobby


async def test_a_hosts_options_hold_for_rematches_and_an_admins_for_the_group(stage):
    party = await Party.in_group(stage, 4, options=["REVEAL 1"])
    admin = stage.world.person("Boss")
    party.group.promote(admin)
    assert "Saved for this group" in await party.say(admin, "/opt DAY-TIME 240")
    await party.say(party.host, "/start")
    assert "already started" in await party.say(party.host, "/opt REVEAL 0")
    await party.kill(party.citizens[0])
    await party.lynch(party.mafia[0])

    ending = party.board
    await stage.press(party.people[1], "Play again", ending)
    await stage.press(party.people[2], "Play again", ending)
    assert "1. Bob 👑\n2. Cyd" in party.board.text
    rematch = await party.say(party.people[1], "/opt")
    assert "REVEAL 1" in rematch
    assert "DAY-TIME 240" in rematch

    for person in party.people[1:3]:
        await party.say(person, "/leave")
    saved = await party.say(admin, "/opt")
    assert "REVEAL 0" in saved
    assert "DAY-TIME 240" in saved
    party.group.kick_bot()
    await stage.settle()
    party.group.promote(stage.world.bot)
    assert "DAY-TIME 360" in await party.say(admin, "/opt")


async def test_options_and_roles_are_set_by_buttons_and_a_bad_setup_says_why(stage):
    party = await Party.in_group(stage, 6)
    host, lobby = party.host, party.board
    assert "Only the host" in (await stage.press(party.people[1], "Options", lobby)).text
    await stage.press(host, "Options", lobby)
    menu = party.board
    await stage.press(host, "Scenario: Classic", menu)
    await stage.press(host, "Town", menu)
    assert "Voting: trial" in menu.labels
    await stage.press(host, "Roles", lobby)
    await stage.press(host, "Cult", menu)

    async def add(role):
        host.press_data(next(b.data for b in menu.buttons if b.data.endswith(f":{role} +")), menu)
        await stage.settle()

    await add("cultist")
    assert "Cultists need a Cult Leader" in menu.text
    assert "Cultists need a Cult Leader" in (await stage.press(host, "Start", lobby)).text
    await stage.press(host, "Preset for this table", menu)
    await stage.press(host, "Neutral", menu)
    await add("jester")
    await stage.press(host, "Lovers", menu)
    await stage.press(host, "Start", lobby)
    assert menu.deleted
    assert "jester" in map(role_of, party.people)
    assert sum("Your lover" in person.received()[1].text for person in party.people) == 2


async def test_the_lobby_asks_for_the_right_to_delete_and_plays_without(stage):
    party = await Party.in_group(stage, 4, bot_can_delete=False)
    assert "Make me an admin" in party.board.text
    party.group.promote(stage.world.bot)
    await stage.settle()
    assert "Make me an admin" not in party.board.text


async def test_a_lobby_lapses_after_thirty_idle_minutes(stage):
    party = await Party.in_group(stage, 2)
    await stage.wait(1799)
    assert "Join" in party.board.labels
    await stage.wait(1)
    assert "closed the game" in party.transcript
    assert "No game" in await party.say(party.host, "/list")


async def test_mafia_shows_the_board_again(stage):
    party = await Party.playing(stage, 4)
    old = party.board
    assert (await party.say(party.people[2], "/mafia")).startswith("Night 1")
    assert old.deleted


async def test_rules_and_roles_are_explained(stage, ann):
    assert "Classic Mafia" in (await stage.say(ann, "/mafia rules"))[0].text
    assert (await stage.say(ann, "/mafia roles serial k"))[0].text.startswith("Serial Killer")
    (listing,) = await stage.say(ann, "/mafia roles")
    assert len(listing.buttons) == 5
    for label in ("Other scenarios", "Town", "Neutral"):
        await stage.press(ann, label, listing)
    await stage.press(ann, "🃏 Jester", listing)
    assert "You win if you are lynched" in listing.text
    party = await Party.in_group(stage, 1, options=["SCENARIO town"])
    assert "put someone on trial" in await party.say(party.host, "/mafia rules")


async def test_the_rules_lead_to_the_roles_and_a_role_can_be_tapped_twice(stage, ann):
    await stage.say(ann, "/mafia rules")
    for button in ("What the roles do", "💉 Doctor", "💉 Doctor"):
        await stage.press(ann, button)
    assert ann.last().text.startswith("Doctor")
    assert stage.world.errors == []


async def test_rules_and_cards_say_when_the_mafia_must_outlive_everyone(stage):
    party = await Party.playing(stage, 4, options=["MAFIA-STATE 1"])
    for command in ("/mafia rules", "/mafia role"):
        assert "only when everyone else is dead" in await party.whisper(party.mafia[0], command)


async def test_a_secret_setup_is_edited_in_private(stage):
    party = await Party.in_group(stage, 6, options=["SETUP closed"])
    assert "private chat" in (await stage.press(party.host, "Roles", party.group)).text
    await stage.press(party.host, "➕")
    assert "Doctor ×2" in party.host.last().text
    assert "Doctor" not in party.transcript


async def test_only_the_editor_says_why_a_secret_setup_cannot_be_played(stage):
    party = await Party.in_group(stage, 4, options=["SETUP closed"])
    await stage.press(party.host, "Roles", party.group)
    for _ in range(4):
        await stage.press(party.host, "➕")
    [fault] = [line for line in party.host.last().text.splitlines() if line.startswith("⚠️")]
    assert "These roles can't be played yet" in party.transcript
    assert fault.removeprefix("⚠️ ") not in party.transcript


async def test_a_secret_setup_never_shows_in_the_group(stage):
    host, admin = stage.world.person("Ann", started=False), stage.world.person("Boss")
    party = Party(stage, [host], stage.world.group("Friends", [host]))
    party.group.promote(admin)
    await party.say(host, "/mafia")
    lobby = next(message for message in host.received(party.group) if "Roles" in message.labels)
    await stage.press(admin, "Roles", lobby)
    editor = party.board
    assert "➕" in editor.labels
    await party.say(admin, "/opt SETUP semi")
    assert editor.deleted
    assert "a secret. You are not in this game" in (await stage.press(admin, "Roles", lobby)).text
    assert "I can't write to: Ann" in (await stage.press(host, "Roles", lobby)).text
    assert "Mafioso" not in party.transcript


async def test_a_groups_saved_language_holds_between_games(stage, ann):
    party, russian = Party(stage, [ann], stage.world.group("Friends", [ann])), translator("ru")
    party.group.promote(ann)
    await party.say(ann, "/opt LANG ru")
    assert await party.say(ann, "/list") == russian.plain("mafia.no_game")
    await party.say(ann, "/mafia rules")
    await stage.press(ann, russian.plain("mafia.button.role_guide"), party.group)
    assert party.board.text == russian.plain("lobby.guide.title", scenario="Классика")
    assert await party.whisper(ann, "/list") == translator("en").plain("mafia.no_game")


async def test_a_command_typed_away_from_the_game_says_where_to_look(stage):
    party = await Party.playing(stage, 6, forum=True)
    elsewhere = party.group.open_topic("Other")
    for command in ("/mafia", "/extend"):
        assert "another topic" in await party.say(party.host, command, topic=elsewhere)
    assert "see it in the group" in await party.whisper(party.host, "/extend")
    for command in ("/restart", "/validate 2"):
        await party.whisper(party.host, command)
        assert "see it in the group" in (await stage.press(party.host, "Yes")).text


async def test_a_bot_that_is_no_admin_hosts_a_game_in_privacy_mode(stage):
    people = [stage.world.person(name) for name in NAMES[:5]]
    party = Party(stage, people, stage.world.group("Friends", people, bot_admin=False))
    await party.say(party.host, re.search(r"send (\S+) there", await party.whisper(party.host, "/mafia"))[1])
    for person in people[1:]:
        await party.say(person, "/register")
    await party.say(party.host, "/start")
    victim = party.citizens[0]
    await party.kill(victim)
    ghost = victim.say("it was him", party.group, reply_to=party.board)
    await party.lynch(party.mafia[0])
    assert not ghost.deleted
    assert "Town wins" in party.transcript
    assert stage.world.errors == []


async def test_the_bot_greets_a_group_that_adds_it_and_then_hears_bare_commands(stage, ann):
    party = Party(stage, [ann], stage.world.group("Friends", [ann], bot_admin=False))
    party.group.kick_bot()
    party.group.add(stage.world.bot, by=ann)
    await stage.settle()
    assert "/mafia" in ann.last(party.group).text
    assert "1 player" in await party.say(ann, "/mafia")


@pytest.mark.parametrize(("hours", "day_time"), [(11, 240), (13, 360)])
async def test_play_again_has_its_settings_for_twelve_hours_and_then_the_defaults(stage, hours, day_time):
    party = await Party.playing(stage, 4, options=["DAY-TIME 240"])
    await party.insist(party.mafia[0], "/leave")
    ending = party.board
    await stage.wait(hours * 3600)
    await stage.press(party.host, "Play again", ending)
    assert f"DAY-TIME {day_time}" in await party.say(party.host, "/opt")
    assert any(row.expires_at is not None for row in all_rows(stage.data_dir)["records"]) == (hours < 12)
