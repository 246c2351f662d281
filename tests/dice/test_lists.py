"""Picks, pasted names, panels and turn orders."""

import pytest
from hypothesis import given

from bot.dice import Code, NotationError
from bot.dice.choices import ask, read_options
from bot.dice.initiative import roll_initiative
from bot.dice.lists import split_names
from bot.dice.panel import read_panel
from tests.dice.samples import any_text, highest, loaded, seeded


@pytest.mark.parametrize(
    ("text", "items", "label"),
    [
        ("a, b | c\nd; e", ("a, b | c", "d; e"), None),
        ("a, b | c ؛ d", ("a, b", "c", "d"), None),
        ("hot tea،, a，a", ("hot tea", "a", "a"), None),
        ("\n- a\r\n\r\n* b,\r\n•c\r\n-\r\n", ("a", "b", "c"), None),
        ("-a\n-b", ("a", "b"), None),
        ("1. a\n2) b\n(4) c\n5.", ("a", "b", "c"), None),
        ("۱- سارا\n۲- علی", ("سارا", "علی"), None),
        ("-1, 1.5, 3) ", ("-1", "1.5", "3)"), None),
        ("- -1\n- 1.5", ("-1", "1.5"), None),
        ("1) | 2) | 3) ", ("1)", "2)", "3)"), None),
        ("+ | - | *", ("+", "-", "*"), None),
        ("1 - 2\n3 - 4", ("1 - 2", "3 - 4"), None),
        ("1. FC Köln\nBayern", ("1. FC Köln", "Bayern"), None),
        ("1. Mai, 3. Oktober", ("1. Mai", "3. Oktober"), None),
        ("\ufeff❤️ | \u200b | ۲×２\u200e", ("❤️", "۲×２"), None),
        ('a | "b"', ("a", '"b"'), None),
        ('- "a"\n- "b"', ('"a"', '"b"'), None),
        ("a | rock 'n roll | Bob's", ("a", "rock 'n roll", "Bob's"), None),
        ('a | the "b" | c "x, y"', ("a", 'the "b"', "c"), "x, y"),
        ("a, b «Что ×۲?", ("a", "b"), "Что ×۲?"),
    ],
)
def test_options(text, items, label):
    assert read_options(text) == (items, label, False)


def test_spaces_separate_only_when_nothing_else_does():
    assert read_options('a  b "x | y"') == (("a", "b"), "x | y", True)


def test_one_die_picks_and_answers():
    assert read_options("a, b, c").pick(highest) == "c"
    assert (ask(loaded(1)), ask(loaded(2))) == (False, True)


def test_a_hundred_options_are_taken_whole():
    assert len(read_options("a," * 100).items) == 100


def test_names_split_on_every_separator_at_once():
    assert split_names("1. Ann Lee, 2. Bo\n\n3. Cy؛ 4. Bo") == ["Ann Lee", "Bo", "Cy", "Bo"]
    assert split_names("Ann Bo") == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        ("Attack: d20+7; Damage: 2d6+4", [("Attack", "d20+7"), ("Damage", "2d6+4")]),
        (
            "- Axe: both hands: d20; d12\n- Stats 6x4d6k3",
            [("Axe: both hands", "d20; d12"), ("Stats", "6x4d6k3")],
        ),
        (
            'd20, {d6, d8}kh1, d4 "a: b"',
            [("d20", "d20"), ("{d6, d8}kh1", "{d6, d8}kh1"), ("a: b", 'd4 "a: b"')],
        ),
        ("حمله: ۲د۶", [("حمله", "۲د۶")]),
    ],
)
def test_panels(text, buttons):
    assert list(read_panel(text)) == buttons


@pytest.mark.parametrize(
    ("entry", "name", "expression"),
    [
        ("Ann +3", "Ann", "1d20 + 3"),
        ("Ann+3", "Ann", "1d20 + 3"),
        ("Ann: −۱", "Ann", "1d20 - 1"),
        ("Ann (+2)", "Ann", "1d20 + 2"),
        ("Ann +1 adv", "Ann", "2d20kh1 + 1"),
        ("Goblin 2", "Goblin 2", "1d20"),
        ("R2-D2 +1", "R2-D2", "1d20 + 1"),
        ("Old Ogre — 2к6", "Old Ogre", "2d6"),
        ("Cy max(d4, d6)", "Cy", "max(1d4, 1d6)"),
    ],
)
def test_combatants(entry, name, expression):
    [turn] = roll_initiative(entry)
    assert (turn.name, turn.result.expression) == (name, expression)


def test_only_those_still_tied_roll_off():
    turns = roll_initiative("Ann +3, Bo -1, Ogre 2d6\nCy", loaded(7, 11, 5, 5, 15, 4, 9, 9, 2, 3))
    assert [(turn.name, turn.result.total, turn.roll_offs) for turn in turns] == [
        ("Cy", 15, ()),
        ("Ogre", 10, (9, 3)),
        ("Bo", 10, (9, 2)),
        ("Ann", 10, (4,)),
    ]


def test_dice_that_always_tie_leave_the_written_order():
    assert [turn.name for turn in roll_initiative("Ann, Bo", highest)] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("read", "text", "code", "culprit", "cures"),
    [
        (read_options, "a,,", Code.TOO_FEW_OPTIONS, "a,,", ()),
        (read_options, "a," * 100 + "z", Code.TOO_MANY_OPTIONS, "z", ()),
        (read_panel, "", Code.NO_BUTTONS, "", ()),
        (read_panel, "A: d6; Bow", Code.NO_BUTTONS, "Bow", ()),
        (read_panel, "A: d6;" * 12 + "Z: d8", Code.TOO_MANY_BUTTONS, "Z: d8", ()),
        (read_panel, "A: d6; B: 1d0", Code.NO_SIDES, "1d0", ()),
        (read_panel, "A: 2k6; B: d6", Code.NO_DICE, "k6", ("A: 2d6; B: d6",)),
        (roll_initiative, " ", Code.NO_COMBATANTS, " ", ()),
        (roll_initiative, "A," * 40 + "Z", Code.TOO_MANY_COMBATANTS, "Z", ()),
        (roll_initiative, "Ann, +3", Code.NO_NAME, "+3", ()),
        (roll_initiative, "Ann: 3", Code.UNEXPECTED, "3", ("Ann: +3",)),
        (roll_initiative, "Ann +3 Bo -1", Code.UNEXPECTED, "Bo -1", ("Ann +3, Bo -1",)),
        (roll_initiative, "Bo, Ann +3/0", Code.DIVISION_BY_ZERO, "0", ()),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(read, text, code, culprit, cures):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert (refusal.value.code, refusal.value.span.of(text), refusal.value.cures) == (code, culprit, cures)


@seeded
@given(any_text)
def test_any_text_gives_a_list_or_an_error_inside_it(text):
    for read in (read_options, read_panel, roll_initiative):
        try:
            assert read(text)
        except NotationError as error:
            assert 0 <= error.span.start <= error.span.end <= len(text)


def test_a_bonus_typed_with_its_sign_last_is_not_taken_for_part_of_the_name():
    text = "مینا +۲، رضا ۱-"
    with pytest.raises(NotationError) as refusal:
        roll_initiative(text)
    assert (refusal.value.span.of(text), refusal.value.cures) == ("۱-", ("مینا +۲، رضا -۱",))
