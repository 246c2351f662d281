"""A moderator who taps at random gets every scenario to its ending. No database or sandbox is needed."""

import random
import re

import pytest

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.table import Position, Step
from bot.i18n import LANGUAGES
from bot.mafia import SCENARIOS, Act, Choice, Proceed, SetOption, Start, Voting, new_game
from bot.sandbox import parse_html
from bot.telegram.mafia.handlers.table.moves import make_move
from bot.telegram.mafia.handlers.table.seating import new_table, seat_all
from bot.telegram.mafia.narrator import Narrator
from bot.telegram.mafia.table.keys import table_phrases
from bot.telegram.mafia.table.night_words import words_at
from bot.telegram.mafia.table.pages import current_page
from bot.telegram.mafia.table.script import wakings
from bot.telegram.mafia.table.secrets import finding_of
from tests.mafia.scenes import seed
from tests.support.random_taps import random_tap

_MOST_TAPS = 4000


def lobby(scenario, size, number, *options, language="en"):
    room = new_table(Preferences(), 1, language, now=0)
    room.game = new_game(seed(number), room.public.mode, {"SCENARIO": scenario}, 0, moderator=1)
    change = RoomChange(None, Narrator(str), b"", room, now=0)
    seat_all(change, [f"Player {chr(ord('A') + seat)}" for seat in range(size)])
    for option in options:
        change.play(SetOption(None, *option.split()))
    return change


def play(scenario, size, number, *options):
    """Returns the room at its end, and each page's text and labels."""
    change = lobby(scenario, size, number, *options, language=list(LANGUAGES)[number % len(LANGUAGES)])
    room, chance, pages, answers = change.room, random.Random(number), [], {}
    for _ in range(_MOST_TAPS):
        html, keyboard = current_page(table_phrases(room))
        buttons = [button for row in keyboard for button in row]
        pages.append((parse_html(html).text, [button.label for button in buttons]))
        assert all(len(button.data.encode()) <= 64 for button in buttons)
        if room.public.over:
            break
        check_answers(room, answers)
        change.now += 20
        _, move, argument = random_tap(chance, buttons)
        if move in ("undo", "remove"):
            answers.clear()
        make_move(change, move, argument)
        room.ring_countdown(change.now + 30)
    return room, pages


def check_answers(room, given):
    """What is signalled in the middle of a night must still be true at its end."""
    if not (room.public.phase.is_night and room.table.position.step is Step.PLAY):
        return
    script, place = wakings(room), room.table.position.index
    for number, waking in script.items():
        if waking.again and number <= place:
            findings = [finding_of(table_phrases(room), player) for player in waking.call.awake]
            assert given.setdefault((room.public.phase.number, number), findings) == findings


def assert_played_out(room, pages, logs):
    assert room.public.ending
    assert logs == []
    for text, labels in pages:
        assert 0 < len(text) <= 4096
        assert not re.search(r"\bNone\b|\{\w+\}", " ".join([text, *labels]))


@pytest.mark.parametrize("scenario", [each.id for each in SCENARIOS.values()])
@pytest.mark.parametrize("setup", ["open", "closed"])
def test_every_scenario_plays_to_its_ending(logs, scenario, setup):
    size = min(SCENARIOS[scenario].sizes, key=lambda size: abs(size - 11))
    number = list(SCENARIOS).index(scenario) * 2 + (setup == "closed")
    options = [] if "SETUP" in SCENARIOS[scenario].fixed else [f"SETUP {setup}"]
    assert_played_out(*play(scenario, size, number, *options), logs)


@pytest.mark.parametrize("voting", Voting)
def test_every_way_to_vote_plays_to_its_ending(logs, voting):
    assert_played_out(*play("classic", 7, 3, f"VOTING {voting}", "INTRO 1"), logs)


@pytest.mark.parametrize("scenario", ["town", "city", "grand", "families"])
def test_a_closed_night_sounds_the_same_whatever_was_dealt(scenario):
    heard = []
    for size in (10, 30):
        change = lobby(scenario, size, size, "SETUP closed")
        change.play(Start(None))
        phrases, script = table_phrases(change.room), wakings(change.room)
        heard.append([line for place in script for line in words_at(phrases, script, place)])
    assert heard[0] == heard[1] != []


def test_a_vote_whose_nominees_have_all_been_removed_puts_nobody_out():
    change = lobby("sport", 10, 0)
    for command in (
        Start(None),
        Proceed(),
        Act(1, Choice("nominate", (2,))),
        Act(2, Choice("nominate", (3,))),
    ):
        change.play(command)
    change.room.table.position = Position(Step.PLAY)
    for move, argument in [("next", ""), ("remove", "2"), ("remove", "3"), ("next", "")]:
        change.now += 1
        assert current_page(table_phrases(change.room))
        make_move(change, move, argument)
    assert (change.room.public.phase.is_night, len(change.room.public.living)) == (True, 8)
