import re

import pytest

from bot.i18n import LANGUAGES
from bot.mafia import all_roles
from tests.support.moderator import Moderator, woken
from tests.support.players import NAMES, Party, side_of

HOUR = 3600
HAND_BACK = ("table.button.seen", "table.button.uncover")


def shows_a_role(text):
    return any(role.emoji in text for _, role in all_roles().values())


async def test_a_classic_evening_is_one_message_across_a_restart(stage):
    table = await Moderator.at_nightfall(stage)
    mafioso, (victim, lynched, _) = table.the("mafioso"), table.all("citizen")
    pages = await table.night(None, mafioso)
    assert woken(pages) == ["Mafia", "Doctor", "Detective"]
    assert "remember each other" in pages[1]
    assert f"{mafioso} is Mafia\nSignal: 👎" in pages[-1]
    await table.tap("Dawn")
    assert "Nobody died" in table.text
    await table.tap(lynched)
    assert f"{lynched} is lynched" in table.text

    await stage.restart(after=HOUR)
    await table.to_day(victim)
    assert f"{victim} was killed" in table.text
    await table.tap(mafioso, "table.button.finish")
    [ending] = table.person.received()
    assert "Town wins" in ending.text
    assert f"{mafioso} attacks for the mafia: {victim}" in ending.text
    assert "dicedon verify" in ending.text
    assert "No game is running" in await table.say("/list")


async def test_a_town_evening_with_jail_and_cult(stage):
    roles = ("jailor", "mafioso", "cult_leader", "detective", "mayor")
    table = await Moderator.at_nightfall(stage, 9, "SCENARIO town", "INTRO 1", roles=roles)
    jailor, mafioso, leader, detective, mayor = map(table.the, roles)
    convert, suspect, *_ = table.all("citizen")
    assert "20 seconds each" in table.text
    order = re.search("Speaking order: (.*)", table.text)[1].split(", ")
    assert sorted(order) == table.names != order
    assert table.screen.labels[0] == f"▶️ First to speak: {order[0]}"
    await stage.wait(7)
    await table.tap("table.button.other_opener", order[3])
    assert f"{order[3]}, the floor is yours" in table.text
    assert f'unix="{int(stage.clock.now()) + 20}"' in table.screen.html
    await table.tap("table.button.end_round")
    assert "Speaking" not in table.text

    pages = await table.night(detective, convert, mafioso)
    assert woken(pages) == ["Jailor", "Mafia", "Cult", "Detective"]
    assert "No answer tonight" in pages[-1]
    assert "pause by every player" in table.text
    assert f"{detective} ✉️ 🔒 Someone locked you up" in table.text
    await table.tap(convert)
    assert "Cultist" in table.text
    assert detective not in table.text
    await table.tap(*HAND_BACK, "Dawn", "More", "table.use.reveal")
    assert f"Votes that count twice: {mayor}" in table.text
    await table.tap(suspect, "Innocent")
    assert suspect not in table.screen.labels
    await table.tap("Skip the day")

    await stage.restart()
    pages = await table.night(mafioso, jailor, leader)
    assert "Uses left: 2" in pages[1]
    assert "no choice to make tonight" in pages[3]
    assert f"{leader} is suspicious" in pages[-1]
    await table.tap("Dawn")
    assert "Nobody died" in table.text
    await table.tap(leader, "Guilty")
    assert f"{convert} dies too" in table.text

    pages = await table.night()
    assert woken(pages) == ["Jailor", "Mafia", "Cult", "Detective"]
    assert "Nobody will wake" in pages[3]
    await table.tap("Dawn", mafioso, "Guilty", "table.button.finish")
    assert "Town wins" in table.text
    assert f"{convert} · 👤 Citizen → 🕯 Cultist" in table.text


async def test_an_investigator_is_answered_once_no_later_choice_can_change_the_answer(stage):
    roles = ("mafioso", "detective", "detective", "tracker", "mason", "mason")
    table = await Moderator.at_nightfall(stage, 8, "SCENARIO town", roles=roles)
    first, second = table.all("detective")
    pages = await table.night(second, None, first)
    assert woken(pages) == ["Masons", "Mafia", "Detective", "Detective", "Tracker"]
    assert "touch on the shoulder" in pages[3]
    assert f"{second} is not suspicious\nSignal: 👍" in pages[4]
    assert "No answer tonight" in pages[6]
    assert f"{first} visited: {second}" in pages[-1]


async def test_an_answer_waits_for_a_later_role_that_may_block_it(stage):
    roles = ("mafioso", "consigliere", "escort")
    table = await Moderator.at_nightfall(stage, 8, "SCENARIO town", "VOTING open", roles=roles)
    await table.to_day()
    await table.tap("Skip the day")
    pages = await table.night(None, table.the("citizen"), table.the("consigliere"))
    assert woken(pages) == ["Mafia", "Consigliere", "Escort", "Consigliere"]
    assert "No answer tonight" in pages[-1]


async def test_a_role_that_changes_by_day_is_told_once_as_night_falls(stage):
    roles = ("mafioso", "executioner")
    table = await Moderator.at_nightfall(stage, 7, "SCENARIO town", roles=roles)
    executioner = table.the("executioner")
    await table.to_day()
    await table.tap("More", "Who is who", executioner)
    target = re.search(r"Your target: (\w+)", table.text)[1]
    await table.tap(*HAND_BACK, "More", "Remove a player", target, "Skip the day")
    assert f"{executioner} ✉️ Jester" in table.text
    later = [*(await table.night())[1:], table.text]
    await table.tap("Dawn", "Skip the day")
    assert f"{executioner} ✉️" not in "".join([*later, *await table.night(), table.text])


async def test_a_removal_at_night_asks_again_for_the_choices_that_it_clears(stage):
    table = await Moderator.at_nightfall(stage)
    leaver = table.the("citizen")
    await table.night(leaver, table.the("mafioso"))
    await table.say(f"/validate {leaver}")
    assert f"{leaver} has been removed" in table.text
    assert woken([table.text]) == ["Doctor"]
    assert leaver not in table.screen.labels


@pytest.mark.parametrize("command", ["/mafia", "/mafia table", "/list", "/leave", "/restart"])
async def test_no_card_stays_in_the_history(stage, command):
    table = await Moderator.with_names(stage, NAMES[:5])
    await table.tap("Deal the roles", "Ann: show my role")
    first = table.screen
    assert shows_a_role(first.text)
    await table.say(command)
    assert first.deleted
    assert "You win" not in table.history


@pytest.mark.parametrize("send_rate", [0, 30])
async def test_a_double_tap_neither_shows_the_next_card_nor_skips_a_player(stage, send_rate):
    table = await Moderator.with_names(stage, NAMES[:5])
    await table.tap("Deal the roles")
    await stage.restart(after=1, send_rate=send_rate)
    show = table.screen.buttons[0].data
    for _ in range(2):
        table.person.press_data(show, table.screen)
    await stage.settle()
    assert "For one player only: Ann" in table.text
    await stage.wait(1)
    for _ in range(2):
        table.person.press("Hide my role")
    await stage.settle()
    # A slow second tap lands on the new page's buttons.
    for label in table.screen.labels:
        await stage.press(table.person, label)
    await stage.wait(2)
    table.person.press_data(show, table.screen)
    await stage.settle()
    assert "Next to take the phone: Bob" in table.text
    assert not any("only: Bob" in version.text for version in table.screen.history)


async def test_only_the_moves_on_show_can_be_made(stage):
    table = await Moderator.with_names(stage, NAMES[:5])
    await table.tap("Deal the roles")
    await stage.wait(1)
    before, prefix = table.text, table.screen.buttons[0].data.partition(" ")[0]
    for move in ("aside overview", "reminder 2", "do kill 1", "remove x", "clear ", "what", ""):
        table.person.press_data(f"{prefix} {move}", table.screen)
    await stage.settle()
    assert table.text == before


async def test_undo_never_uncovers_a_card_and_goes_back_to_a_new_deal(stage):
    names = NAMES[:5]
    table = await Moderator.with_names(stage, names)
    seal = table.text.split()[-1]
    await table.deal()
    await table.tap("table.button.undo")
    for name in reversed(names):
        await table.tap("table.button.undo")
        assert f"Next to take the phone: {name}" in table.text
        assert not shows_a_role(table.text)
    await table.tap("table.button.undo", "table.yes.restart")
    assert table.seated == names
    assert seal not in table.text


async def test_undo_takes_back_a_choice_a_dawn_and_a_tap_that_would_end_the_game(stage):
    table = await Moderator.at_nightfall(stage)
    victim, other, _ = table.all("citizen")
    await table.to_day()
    day = table.text
    await table.tap(table.the("mafioso"))
    await stage.press(table.person, "End the game and show the roles")  # a double tap
    assert "That decides the game" in table.text
    assert "Town wins" in table.to_say[-1]
    assert not shows_a_role(table.text)
    await table.tap("table.button.undo")
    assert table.text == day
    await table.tap("Skip the day", "Next", other, "table.button.undo")
    await table.to_day(victim)
    dawn = table.text
    assert f"{victim} was killed" in dawn
    assert other in table.seated
    await table.tap("table.button.undo", "Dawn")
    assert table.text == dawn


@pytest.mark.parametrize(
    "pasted",
    [
        "1. Ann\n2. Bo Li\n\n3) Cyd\n4 - Dee\n",
        "• Ann\n• Bo Li\n• Cyd\n• Dee",
        "Ann، Bo Li，Cyd; Dee,",
        "Tonight's players:\n۱. Ann\n۲. Bo Li\n۳. Cyd\n۴. Dee",
        "Players: Ann, Bo Li, Cyd, Dee",
    ],
)
async def test_names_are_read_as_people_paste_them(stage, pasted):
    table = Moderator(stage)
    await table.say("/mafia")
    await table.tap("Face to face")
    await table.say(pasted)
    assert table.seated == ["Ann", "Bo Li", "Cyd", "Dee"]


async def test_a_list_that_is_unclear_seats_nobody_and_a_title_is_reported(stage):
    table = await Moderator.with_names(stage, ["Ann"])
    assert "which is the name: Bo | Li" in await table.say("Bo\tLi\nCyd\tMay")
    assert "gave it no seat: Friday night" in await table.say("Friday night\n1. Bo Li\n2. Cyd")
    assert table.seated == ["Ann", "Bo Li", "Cyd"]


async def test_names_can_be_added_and_corrected_and_none_is_lost(stage):
    table = await Moderator.with_names(stage, ["Ann", "ann", "<b>Bo"])
    assert table.seated == ["Ann #1", "ann #2", "<b>Bo"]
    await table.tap("Deal the roles")
    assert "at least 4 players" in table.text
    assert "no names" in await table.say(", ,")
    await table.say("Mary Lou")
    await table.tap("Names", "ann #2")
    await table.say("Ortega y Gasset")
    await table.tap("Names", "<b>Bo", "Remove")
    assert table.seated == ["Ann", "Ortega y Gasset", "Mary Lou"]
    answer = await table.say("\n".join(f"Guest {number}" for number in range(4, 38)))
    assert "Left without a seat: Guest 36, Guest 37" in answer
    assert len(table.seated) == 35
    await table.tap("Names", "Remove all", "table.yes.clear")
    assert "Send me the players' names" in table.text


async def test_a_full_table_fits_to_its_ending_and_plays_again(stage):
    names = [f"{number:02} Константинопольс" for number in range(35)]
    table = await Moderator.with_names(stage, names, "SCENARIO town", "VOTING open", language="ru")
    await table.deal()
    for _ in range(3):
        while not table.offers("table.button.dawn"):
            await table.tap_first()
        await table.tap("table.button.dawn", "mafia.choice.skip")
    await table.tap("table.button.more", "table.button.overview")
    assert all(name in table.text for name in names)
    await table.tap("table.button.back")
    for name, role in table.roles.items():
        if side_of(role) != "town" and not table.offers("table.button.finish"):
            await table.say(f"/validate {name}")
    before = len(table.person.received())
    await table.tap("table.button.finish")
    ending = "\n".join(message.text for message in table.person.received()[before - 1 :])
    assert all(f"{name} · " in ending for name in names)
    assert all(table.t.plain("mafia.heading.night", number=night) in ending for night in (1, 2, 3))
    assert "dicedon verify" in ending
    await table.tap("mafia.button.play_again")
    assert table.seated == names
    assert table.t.plain("mafia.value.SCENARIO.town") in table.text


async def test_a_table_left_alone_is_kept_for_twelve_hours(stage):
    table = await Moderator.with_names(stage, ["Ann", "علی", "@cyd", "😀 <Dee>"])
    seated = table.seated
    await table.tap("Deal the roles")
    await stage.wait(12 * HOUR - 60)
    await table.tap_first()
    await stage.wait(12 * HOUR - 60)
    assert shows_a_role(table.text)
    await stage.wait(61)
    assert "closed the game" in table.text
    assert not shows_a_role(table.history)
    await table.tap("Play again")
    assert table.seated == seated


async def test_typed_commands_leave_the_table_as_it_is_and_dice_still_roll(stage):
    table = await Moderator.at_nightfall(stage)
    before = table.text
    commands = "/register|/vote|/kill Ann|/sleep|/punish 1|/wish x|/timeout|/extend|/mafia role|/mafia quick"
    for typed in [*commands.split("|"), "/mafia bots 2", "/mafia table A, B", "hello"]:
        assert "You are moderating a table" in await table.say(typed)
    assert "already started" in await table.say("/opt INTRO 1")
    assert "Whom?" in await table.say("/drop")
    assert "42" in await table.say("/roll 1d1+41")
    assert table.text == before


@pytest.mark.parametrize(
    ("command", "question", "outcome"),
    [("/restart", "restart", "Send more names"), ("/leave", "close", "The table is closed")],
)
async def test_what_cannot_be_undone_asks_first(stage, command, question, outcome):
    table = await Moderator.at_nightfall(stage)
    await table.to_day()
    day = table.text
    await table.say(command)
    await table.tap("table.button.cancel")
    assert table.text == day
    await table.tap("More", f"table.button.{question}")
    await stage.press(table.person, table.t.plain(f"table.yes.{question}"))  # a double tap
    await table.tap(f"table.yes.{question}")
    assert outcome in table.text


@pytest.mark.parametrize("way_out", ["table.button.seen", "/mafia"])
async def test_a_neutral_cover_follows_whatever_a_player_is_shown(stage, way_out):
    roles = ("mafioso", "jailor", "tracker")
    table = await Moderator.at_nightfall(stage, 7, "SCENARIO town", roles=roles)
    citizen = table.the("citizen")

    async def assert_covered(*taps):
        await table.tap(*taps)
        assert "For one player only" in table.text
        assert table.screen.labels == ["I have seen it"]
        await (table.say if way_out == "/mafia" else table.tap)(way_out)
        assert table.text == table.t.plain("table.cover")
        await table.tap("table.button.uncover")

    await assert_covered("More", "Who is who", citizen)
    await table.tap("Next", citizen, "Next", table.the("mafioso"))
    await assert_covered("table.button.show_answer")
    await table.tap("Next")
    await assert_covered(citizen)


async def test_a_closed_setup_sounds_the_same_whatever_was_dealt(stage):
    scripts = []
    for roles in (("mafioso",), ("mafioso", "doctor", "detective", "detective")):
        table = await Moderator.at_nightfall(stage, 6, "SETUP closed", roles=roles)
        assert len(table.all("detective")) == roles.count("detective")
        await table.night()
        scripts.append(table.said)
    assert scripts[0] == scripts[1]
    assert "Doctor, open your eyes." in scripts[0]
    assert any("Thumb down means suspicious" in line for line in scripts[0])


async def test_a_table_needs_a_private_chat_and_a_moderator_who_is_not_playing(stage):
    party = await Party.in_group(stage, 2)
    assert "private chat" in await party.say(party.host, "/mafia table")
    assert "already in another game" in await party.whisper(party.host, "/mafia table")


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
async def test_the_script_is_in_the_moderators_language(stage, language):
    table = await Moderator.at_nightfall(stage, language=language)
    pages = await table.night()
    assert table.t.plain("table.wake.mafia") in pages[1]
    assert "your eyes" not in "".join(pages)
    await table.say("/leave")
    await table.tap("table.yes.close", "mafia.button.play_again")
    assert table.seated == table.names


async def test_rules_and_cards_promise_no_chat_and_no_clock(stage):
    table = await Moderator.at_nightfall(stage, 6, "SCENARIO town", roles=("mafioso", "jailor"))
    await table.tap("More", "Who is who", table.the("jailor"))
    told = table.text + await table.say("/mafia rules") + await table.say("/mafia roles cultist")
    assert "point at a prisoner" in told
    assert "The moderator reads my lines" in told
    assert not re.search(r"private chat|can talk|You talk|seconds|/punish", told)
