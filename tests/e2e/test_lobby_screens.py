"""The lobby by its buttons: the countdown, the picker, the options and the role editor."""

import pytest

from bot.hosting.preferences import Preferences
from bot.i18n import LANGUAGES, translator, without_tags
from bot.mafia import SCENARIOS, Lineup, Mode, SetComputers, step
from bot.telegram.mafia.views.guide import role_buttons
from bot.telegram.mafia.views.lobby import lobby_keyboard, lobby_text
from bot.telegram.mafia.views.menus import menu_page
from bot.telegram.mafia.views.option_pages import SETTINGS_PAGES
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.role_editor import role_pages
from tests.support.players import Party


async def test_a_lobby_starts_itself_unless_the_host_holds_it(stage):
    party = await Party.in_group(stage, 5)
    ann, bob, *_ = party.people
    party.group.promote(ann)
    assert "Only the host" in (await stage.press(bob, "Hold", party.group)).text
    await stage.press(ann, "Hold", party.group)
    await stage.wait(600)
    await stage.press(ann, "Count down", party.group)
    await stage.press(ann, "+1 min", party.group)
    await stage.wait(179)
    assert "roles are dealt" not in party.transcript
    await stage.wait(1)
    assert "roles are dealt" in party.transcript


async def test_the_first_screen_has_the_pace_and_folds_the_hash_away(stage):
    party = await Party.in_group(stage, 12)
    await stage.press(party.host, "Pace: relaxed", party.group)
    shown, _, folded = party.board.html.partition("<blockquote expandable>")
    assert "Night: 90 s · Day: 180 s" in shown
    assert folded.partition("</blockquote>")[0].splitlines()[-1].startswith("🔒")
    assert {"Join", "Start now", "⏱ Pace: brisk"} <= set(party.board.labels)
    assert len(party.board.text.splitlines()) <= 12


@pytest.mark.parametrize(("language", "first"), [("en", "classic"), ("be", "city"), ("fa", "godfather")])
async def test_the_picker_opens_with_what_the_groups_language_knows(stage, language, first):
    party = await Party.in_group(stage, 2, options=[f"LANG {language}"])
    await stage.press(party.host, "🎭", party.group)
    picker = party.board
    assert picker.buttons[0].data.endswith(f"SCENARIO {first}")
    assert [") — " in line for line in picker.text.splitlines()[1:]] == [True] * len(SCENARIOS)
    name = picker.labels[1]
    await stage.press(party.host, name, picker)
    assert picker.deleted
    assert name in party.board.text.splitlines()[0]


async def options_shown(party):
    await party.say(party.host, "/config")
    menu, shown = party.board, set()
    for tab in [button.data for button in menu.buttons[:4]]:
        party.host.press_data(tab, menu)
        await party.stage.settle()
        shown |= {button.data.rpartition(":")[2] for button in menu.buttons if ":next:" in button.data}
    return shown


@pytest.mark.parametrize(
    ("scenario", "shown", "hidden"),
    [
        ("classic", {"VOTING", "INTRO", "PACE"}, {"CASCADE", "VOICE", "SPEECH-TIME", "CARDS", "INDEPENDENT"}),
        ("town", {"CASCADE"}, {"DEFENCE-VOTES"}),
        ("quantum", {"NIGHT-TIME"}, {"REVEAL", "VOTING"}),
        ("godfather", {"SPEECH-TIME", "DEFENCE-VOTES", "CARDS", "INDEPENDENT"}, {"VOTING", "INTRO"}),
        ("takavar", {"SPEECH-TIME"}, {"DEFENCE-VOTES", "CARDS", "INDEPENDENT"}),
    ],
)
async def test_the_options_are_those_that_apply(stage, scenario, shown, hidden):
    options = await options_shown(await Party.in_group(stage, 1, options=[f"SCENARIO {scenario}"]))
    assert (shown - options, hidden & options) == (set(), set())


async def test_admins_set_the_groups_options_by_buttons_with_no_lobby(stage):
    ann, bob = people = [stage.world.person(name) for name in ("Ann", "Bob")]
    party = Party(stage, people, stage.world.group("Friends", people, admins=[ann]))
    assert "admins" in await party.say(bob, "/settings")
    await party.say(ann, "/settings")
    assert "admins" in (await stage.press(bob, "Chat", party.group)).text
    for label in ("Scenario", "Town", "Chat", "Short commands: on", "Time", "Pace: relaxed", "Done"):
        await stage.press(ann, label, party.group)
    assert await party.say(bob, "/game") == await party.say(bob, "/stats") == ""
    lobby = await party.say(bob, f"/game@{stage.world.bot_username}")
    assert lobby.startswith("Mafia · Town\n⏱ Night: 90 s")
    assert "admins" in await party.say(bob, "/opt ALIASES 1")
    await party.say(ann, "/opt aliases 1")
    assert "Ann is in" in await party.say(ann, "/join")


async def test_reset_gives_a_scenario_its_own_clocks_back_for_good(stage):
    party = await Party.in_group(stage, 1)
    party.group.promote(party.host)
    for option in ("PACE relaxed", "SCENARIO city", "LANG en"):
        await party.say(party.host, f"/opt {option}")
    lobby = party.board
    assert "Night: 180 s" in lobby.text
    for label in ("Options", "Reset", "Reset"):
        await stage.press(party.host, label, party.group)
    assert "⏱ Pace: standard" in lobby.labels
    await party.say(party.host, "/stop")
    assert "Night: 60 s" in await party.say(party.host, "/game")


def add_mafia(host, editor, count):
    for _ in range(count):
        host.press_data(next(each.data for each in editor.buttons if "mafioso +" in each.data), editor)


async def test_a_list_that_cannot_be_played_is_kept_and_the_nearest_is_one_tap_away(stage):
    party = await Party.in_group(stage, 5)
    await stage.press(party.host, "Roles", party.group)
    add_mafia(party.host, party.board, 3)
    refusal = await party.say(party.host, "/start")
    assert "won before it began" in refusal
    assert "The nearest that works: 🕴 Mafioso ×2." in refusal
    await stage.press(party.host, "Use the nearest", party.group)
    assert "Mafioso ×2" in await party.say(party.host, "/start")


async def test_a_secret_list_is_not_explained_to_the_group(stage):
    party = await Party.in_group(stage, 5, options=["SETUP closed"])
    await stage.press(party.host, "Roles", party.group)
    add_mafia(party.host, party.host.last(), 3)
    await party.say(party.host, "/start")
    assert "can't be played yet" in party.transcript
    assert "Mafioso" not in party.transcript
    assert "Mafioso ×2" in (await stage.press(party.host, "Start", party.group)).text


async def test_sport_offers_computer_players_who_make_way_for_people(stage):
    party = await Party.in_group(stage, 7, options=["SCENARIO sport"])
    assert "at least 10 players" in party.board.text
    assert "Switch to Classic" in party.board.labels
    await stage.press(party.host, "Fill with 3 computer players", party.group)
    for number in range(4):
        assert "10 players" in party.board.text
        assert "Start now" in party.board.labels
        person = stage.world.person(f"Late {number}")
        person.join(party.group)
        await stage.press(person, "Join", party.group)
    assert "seats 10 players at most" in party.board.text
    await stage.press(party.host, "Switch to Classic", party.group)
    assert "Start now" in party.board.labels


async def test_a_buried_lobby_is_posted_anew_twice_at_most(stage):
    party = await Party.in_group(stage, 3)
    boards = {party.board}
    for _ in range(4):
        for line in range(12):
            party.people[line % 3].say("chatter", party.group)
        await stage.wait(30)
        party.host.say("and more", party.group)
        await stage.settle()
        boards.add(party.board)
    assert sorted(bool(board.buttons and not board.deleted) for board in boards) == [False, False, True]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_of_every_scenario_fits_a_message_and_a_phone(language):
    t = translator(language)
    for scenario in SCENARIOS.values():
        everything = Lineup(pinned=tuple((role.id, 1) for role in scenario.roles[1:]))
        room = Preferences({"SCENARIO": scenario.id}, everything).new_room(Mode.GROUP, 0, language)
        room.game, _ = step(room.game, SetComputers(None, scenario.sizes[-1], admin=True), 0)
        phrases = Phrases(room, t)
        pages = [
            (lobby_text(phrases, None), lobby_keyboard(phrases, None)),
            *(menu_page(phrases, page) for page in (*SETTINGS_PAGES, *role_pages(scenario))),
            *(("roles", role_buttons(t, scenario, side)) for side in scenario.sides),
        ]
        for html, keyboard in pages:
            assert len(without_tags(html)) <= 4096
            assert len(keyboard) <= 20
            assert sum(map(len, keyboard)) <= 50
            assert max(len(button.data.encode()) for row in keyboard for button in row) <= 64
        assert {role for roles in role_pages(scenario).values() for role in roles} == set(
            dict(everything.pinned)
        )


@pytest.mark.parametrize(
    ("language", "scenario", "title"),
    [
        ("ru", "town", "Мафия · Город"),
        ("ru", "city", "Городская мафия"),
        ("ru", "nights", "Ночи мафии"),
        ("fa", "sport", "مافیای ورزشی"),
        ("de", "sport", "Sportmafia"),
    ],
)
async def test_the_title_says_mafia_once(stage, language, scenario, title):
    party = await Party.in_group(stage, 1, language=language, options=[f"SCENARIO {scenario}"])
    assert party.board.text.splitlines()[0] == title


async def test_a_computer_player_does_not_take_a_persons_name(stage):
    party = await Party.in_group(stage, names=["Ada", "cleo Smith"])
    await party.say(party.host, "/mafia bots 2")
    assert "3. Bruno 🤖\n4. Dante 🤖" in party.board.text


async def test_a_list_of_roles_keeps_each_emoji_by_its_name(stage):
    party = await Party.in_group(stage, 5)
    assert "💉\N{NO-BREAK SPACE}Doctor" in party.board.text
