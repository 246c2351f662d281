"""A card is true of the game in hand."""

import pytest

from bot.hosting.room import Person, Room
from bot.i18n import translator
from bot.mafia import Mode
from bot.telegram.mafia.views.cards import role_card
from bot.telegram.mafia.views.phrases import Phrases
from tests.mafia.scenes import Scene


def card_text(roles, language="en", **options):
    """Of the first of these roles."""
    game = Scene(roles, **options).game
    room = Room(game, "en", people={player.id: Person("Ann", "en") for player in game.players})
    return role_card(Phrases(room, translator(language)), room.views.seat(1).card)


@pytest.mark.parametrize(
    ("roles", "options", "said"),
    [
        ("mafioso serial_killer", {}, True),
        ("cult_leader serial_killer", {}, True),
        ("mafioso", {}, False),
        ("mafioso", {"setup": "closed"}, True),
        ("mafioso", {"setup": "semi"}, True),
        ("mafioso", {"setup": "closed", "scenario": "classic"}, False),
        ("mafioso serial_killer", {"mafia_state": 1}, False),
        ("doctor serial_killer", {}, False),
    ],
)
def test_a_goal_names_the_serial_killer_wherever_one_may_be_in_play(roles, options, said):
    assert ("not while a Serial Killer lives" in card_text(roles, **options)) is said


@pytest.mark.parametrize(
    ("roles", "options", "sentence", "said"),
    [
        ("jailor mafioso", {}, "Choose by day", True),
        ("kidnapper", {}, "Choose by day", True),
        ("jailor mafioso", {"mode": Mode.TABLE}, "Choose by day", False),
        ("framer", {"mode": Mode.TABLE}, "first night", True),
        ("framer", {}, "first night", False),
        ("detective mafioso", {"mode": Mode.TABLE, "first_check": 0}, "first night", True),
        ("cultist cult_leader", {}, "the cult dies with them", True),
        ("cultist cult_leader", {"cascade": 0}, "the cult dies with them", False),
    ],
)
def test_a_card_says_when_and_how_its_role_acts_here(roles, options, sentence, said):
    assert (sentence in card_text(roles, **options)) is said


@pytest.mark.parametrize(
    ("language", "title"), [("en", "<b>Mafioso</b> 🕴 · Mafia"), ("ru", "<b>Мафия</b> 🕴")]
)
def test_a_role_that_is_named_after_its_side_does_not_repeat_it(language, title):
    assert card_text("mafioso", language, scenario="city").splitlines()[0] == title
