"""A system's roll among the rest of the notation: spellings, labels, repeats, limits and mistakes."""

import pickle
from itertools import repeat

import pytest

from bot.dice import Code, NotationError, roll
from bot.dice.reading import parse
from bot.dice.rolling import roll_message
from bot.dice.shapes import shape
from bot.dice.systems.games import SYSTEMS
from bot.i18n import translator, without_tags
from bot.wording.errors import error_message
from bot.wording.results import short_form
from tests.support.bidi import DIRECTIONS, backwards, on_screen


def refusal(text):
    with pytest.raises(NotationError) as caught:
        roll_message(text)
    return caught.value


@pytest.mark.parametrize("system", SYSTEMS)
def test_examples_roll_their_own_system_and_log_no_number(system):
    for example in SYSTEMS[system].examples:
        assert shape(parse(example)) == system
        assert parse(example)[0].names_die
        assert parse(example.upper())[0].tree == parse(example)[0].tree


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("coc60b1", "coc 60 b1"),
        ("CoC ۶۰ B۱", "coc 60 b1"),
        ("vtm 7 h 2", "vtm7h2"),
        ("v5 7 2 dc 4", "vtm7h2 vs 4"),
        ("vtm7h2 против 4", "vtm7h2 vs 4"),
        ("4 cod r 9", "4cod9r"),
        ("5wod", "5wod6"),
        ("pbta − 1", "pbta-1"),
        ("dheart+2 с помехой", "dheart+2 dis"),
        ("gen 2g y 2p", "gen ggypp"),
        ("sr6.", "sr6"),
    ],
)
def test_spellings(text, expression):
    assert roll(text).expression == expression


@pytest.mark.parametrize(
    ("text", "expression"),
    [("4d6sr1", "4d6s r=1"), ("5w6", "5d6"), ("5t8", "5d8"), ("2d6dh1", "2d6dh1"), ("7 2", "7d2")],
)
def test_plain_notation_with_the_same_letters_stays_plain(text, expression):
    result = roll(text)
    assert (result.expression, result.verdict) == (expression, None)


def test_labels_repeats_and_several_rolls():
    rolls = roll_message('coc 60 "Spot Hidden"; 3x4cod\nd20+5\ndheart+2 # leap\n2#sr6!')
    assert [(each.label, [result.expression for result in each.results]) for each in rolls] == [
        ("Spot Hidden", ["coc 60"]),
        (None, ["4cod"] * 3),
        (None, ["1d20 + 5"]),
        ("leap", ["dheart+2"]),
        (None, ["sr6!"] * 2),
    ]


@pytest.mark.parametrize(
    "text", ["101cod", "vtm101", "coc 60 b99", "yz 50 50 1", "gen 60g41p", "ore" + "9" * 500, "fitd101"]
)
def test_too_many_dice_get_the_usual_refusal(text):
    error = refusal(text)
    assert (error.code, error.limit) == (Code.TOO_MANY_DICE, 100)


@pytest.mark.parametrize("text", ["1cod", "sr1!", "sw6"])
def test_endless_luck_runs_out_of_dice(text):
    with pytest.raises(NotationError, match="too_many_dice"):
        roll(text, lambda sides: sides)


def test_a_message_has_one_limit_and_rerolls_add_no_dice():
    assert refusal("11x100wod").code is Code.TOO_MANY_DICE_IN_ALL
    assert roll("100codr", lambda _: 1).verdict == "failure"


def test_notes_too_long_for_a_phones_line_get_their_own():
    def lines(text):
        return without_tags(short_form(roll_message(text, lambda _: 10))).split("\n")[:-1]

    assert lines("vtm1") == ["vtm1 = Success (1 success)"]
    assert lines("vtm2h1 vs 3") == ["vtm2h1 vs 3 = Messy critical", "4 successes, margin 1"]
    assert lines("dheart+2 vs 14") == ["dheart+2 vs 14 = Critical success (22)"]


def test_a_full_pool_still_shows_its_faces():
    faces = repeat(6)
    answer = short_form(roll_message("sr100", lambda _: next(faces)))
    assert answer.endswith("[" + ", ".join("6" * 100) + "]")


@pytest.mark.parametrize(
    ("text", "system", "place", "said"),
    [
        ("coc", "coc", "coc", "unfinished"),
        ("coc 0", "coc", "0", "from 1 to 999"),
        ("coc 60.5", "coc", "60.5", "whole number"),
        ("vtm2h7", "vtm", "7", "from 0 to 5"),
        ("vtm0", "vtm", "0", "from 1 to 100"),
        ("4cod7", "cod", "7", "from 8 to 10"),
        ("5wod11", "wod", "11", "from 2 to 10"),
        ("sw7", "sw", "7", "4, 6, 8, 10, 12"),
        ("d20; sr6+2", "sr", "+", "how this game's roll is written"),
        ("gen ggx", "gen", "ggx", "how this game's roll is written"),
        ("wod 5", "wod", "wod", "how this game's roll is written"),
        ("yz 0 0", "yz", "yz 0 0", "from 1 to 100"),
        ("pbta+999+1", "pbta", "+999+1", "from -999 to 999"),
    ],
)
def test_a_mistake_is_marked_and_the_games_spelling_shown(text, system, place, said):
    # As it comes back from an odds worker.
    error = pickle.loads(pickle.dumps(refusal(text)))
    assert (error.system, error.span.of(text), error.cures) == (system, place, ())
    message = without_tags(error_message(error, text, translator("en"), "/roll"))
    assert said in message
    assert message.endswith(" · ".join(SYSTEMS[system].examples))


@pytest.mark.parametrize("text", ["swim 3", "explode 2", "coc 60; 2d6+", "general"])
def test_other_mistakes_name_no_game(text):
    assert refusal(text).system is None


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_persian_answer_keeps_notation_and_faces_in_order(direction):
    faces = iter([7, 2, 10, 1, 1, 6])
    answer = short_form(roll_message('vtm4h2 "گاز"; cpr', lambda _: next(faces)), translator("fa"))
    assert on_screen(answer, direction)[1:] == [
        f"vtm4h2 = ({backwards('موفقیت')} 2) {backwards('موفقیت')}".translate(_MIRRORED),
        f"[7, 2] · {backwards('گرسنگی')} [10, 1]",
        f"cpr = (-6 {backwards('شکست بحرانی')}) -5".translate(_MIRRORED),
        "[1→6]",
    ]


def test_sets_keep_width_before_height_in_persian():
    faces = iter([3, 10, 3, 4])
    answer = short_form(roll_message("ore4", lambda _: next(faces)), translator("fa"))
    assert f"10 4 {backwards('، تک‌ها')}2×3" in on_screen(answer, "R")[0]


# The bidi library places brackets, and leaves it to a font to turn them round.
_MIRRORED = str.maketrans("()", ")(")
