"""Picks and pasted names, and what holds for every kind of list."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import Code, NotationError
from bot.dice.choices import ask, read_options
from bot.dice.hit_points import read_changes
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
        ('a | the "b" | the "c" "x, y"', ("a", 'the "b"', 'the "c"'), "x, y"),
        ('a | b "x, y"', ("a", "b"), "x, y"),
        ('"a", "b" "x"', ('"a"', '"b"'), "x"),
        ("«чай» «чёрный кофе» «сок»", ("«чай»", "«чёрный кофе»", "«сок»"), None),
        ("„a b“ „c“", ("„a b“", "„c“"), None),
        ('read "Dune", watch "Alien"', ('read "Dune"', 'watch "Alien"'), None),
        ('sleep\nread "Dune"\nwatch "Alien"', ("sleep", 'read "Dune"', 'watch "Alien"'), None),
        ('"Monsters, Inc.", "Up"', ('"Monsters, Inc."', '"Up"'), None),
        ("pizza (ham, cheese), sushi", ("pizza (ham, cheese)", "sushi"), None),
        ('5" nail, 7" nail', ('5" nail', '7" nail'), None),
        (":(, :)", (":(", ":)"), None),
        ("[a, b]", ("a", "b"), None),
        ("1,2,3", ("1", "2", "3"), None),
        ("tea, coffee, or juice?", ("tea", "coffee", "juice"), None),
        ("tea\nor\ncoffee\nor juice", ("tea", "coffee", "juice"), None),
        ("Truth or Dare | Monopoly", ("Truth or Dare", "Monopoly"), None),
        ("Dinner:\npizza\nsushi", ("pizza", "sushi"), "Dinner"),
        ("Dinner: 🍽\r\n\r\npizza, sushi", ("pizza", "sushi"), "Dinner"),
        ('Dinner:\npizza\nwatch "Alien"', ("pizza", 'watch "Alien"'), "Dinner"),
        ("**Food:**\n- a\n---\nDrinks:\n- b", ("a", "b"), "Food"),
        ("# Food\na\nb", ("a", "b"), "Food"),
        ("شام:\nپیتزا\nکباب", ("پیتزا", "کباب"), "شام"),
        ("Yes: ✅\nNo: ❌", ("Yes: ✅", "No: ❌"), None),
        ("Pizza?\nSushi?", ("Pizza?", "Sushi?"), None),
        ("- Who?\n- Dune\n- Up", ("Who?", "Dune", "Up"), None),
        ("Dune\nWho?", ("Dune", "Who?"), None),
        ("10:30, 11:00", ("10:30", "11:00"), None),
        ("Dune, Alien: Romulus", ("Dune", "Alien: Romulus"), None),
        ("A: tea, B: coffee", ("A: tea", "B: coffee"), None),
        ("- a\n2. b\n• c\n*d\n– e\n▶ f\n[x] g", tuple("abcdefg"), None),
        ("a) tea\nb) coffee", ("tea", "coffee"), None),
        ("- 1. a\n- 2. b", ("a", "b"), None),
        ("18 - Ann\n12 - Bo", ("18 - Ann", "12 - Bo"), None),
        ("a, b «Что ×۲?", ("a", "b"), "Что ×۲?"),
    ],
)
def test_options(text, items, label):
    assert read_options(text) == (items, label, False, False)


@pytest.mark.parametrize(
    ("text", "items", "label"),
    [
        ("green tea or coffee?", ("green tea", "coffee"), None),
        ("either tea OR coffee", ("tea", "coffee"), None),
        ("tea, coffee or juice", ("tea", "coffee", "juice"), None),
        ("или чай или кофе", ("чай", "кофе"), None),
        ("چای، قهوه یا آب میوه؟", ("چای", "قهوه", "آب میوه"), None),
        ("¿té, café o zumo?", ("té", "café", "zumo"), None),
        ("Tee oder Kaffee", ("Tee", "Kaffee"), None),
        ("чай або кава", ("чай", "кава"), None),
        ('read "Dune" or watch "Alien"', ('read "Dune"', 'watch "Alien"'), None),
        ('tea or "ice cream"', ("tea", '"ice cream"'), None),
        ('tea or coffee "Drink"', ("tea", "coffee"), "Drink"),
        ("pizza, fish and chips", ("pizza", "fish and chips"), None),
        ("1,5 l, 2 l", ("1,5 l", "2 l"), None),
        ("green tea / coffee", ("green tea", "coffee"), None),
        ("yes/no", ("yes", "no"), None),
        ("1. green tea 2. coffee", ("green tea", "coffee"), None),
        ("• green tea • coffee", ("green tea", "coffee"), None),
        ("Dinner: pizza, sushi", ("pizza", "sushi"), "Dinner"),
        ("When: 10:30 or 11:00", ("10:30", "11:00"), "When"),
        ("What to eat? pizza, sushi", ("pizza", "sushi"), "What to eat?"),
        ("چه بخوریم؟\nپیتزا\nکباب", ("پیتزا", "کباب"), "چه بخوریم؟"),
        ("Dinner\n- pizza\n- sushi", ("pizza", "sushi"), "Dinner"),
        ("Alien: Romulus\nDune", ("Alien: Romulus", "Dune"), None),
    ],
)
def test_a_list_that_could_be_read_another_way_is_marked_as_inferred(text, items, label):
    options = read_options(text)
    assert (options.items, options.label, options.inferred) == (items, label, True)


@pytest.mark.parametrize(
    ("text", "items", "label"),
    [
        ('a  b "x | y"', ("a", "b"), "x | y"),
        ('"ice cream" cake "apple pie"', ('"ice cream"', "cake", '"apple pie"'), None),
        ("Ann Bo and Cy", ("Ann", "Bo", "Cy"), None),
        ("a e i o u", tuple("aeiou"), None),
        ("+ - *", ("+", "-", "*"), None),
        ("https://a.b/c https://d.e/f", ("https://a.b/c", "https://d.e/f"), None),
    ],
)
def test_spaces_separate_only_when_nothing_else_does(text, items, label):
    assert read_options(text) == (items, label, True, False)


def test_the_spanish_or_is_an_article_in_portuguese():
    assert read_options("pizza, ver o filme", "pt").items == ("pizza", "ver o filme")


def test_one_die_picks_and_answers():
    assert read_options("a, b, c").pick(highest) == "c"
    assert (ask(loaded(1)), ask(loaded(2))) == (False, True)


def test_a_hundred_options_are_taken_whole():
    assert len(read_options("a," * 100).items) == 100


def test_names_split_on_every_separator_at_once():
    assert split_names("1. Ann Lee, 2. Bo\n\n3. Cy؛ 4. Bo") == ["Ann Lee", "Bo", "Cy", "Bo"]
    assert split_names("Ann Bo") == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("read", "text", "code", "culprit", "cures"),
    [
        (read_options, "a,,", Code.TOO_FEW_OPTIONS, "a,,", ()),
        (read_options, "a," * 100 + "z", Code.TOO_MANY_OPTIONS, "z", ()),
        (read_options, "Dinner:\npizza", Code.TOO_FEW_OPTIONS, "Dinner:\npizza", ()),
        (read_options, 'a "b" c "d"', Code.UNCLEAR_OPTIONS, 'a "b" c "d"', ('a "b" | c "d"',)),
        (read_panel, "A: d6;" * 501, Code.TOO_LONG, "A: d6;", ()),
        (roll_initiative, "A," * 1501, Code.TOO_LONG, "A,", ()),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(read, text, code, culprit, cures):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert (refusal.value.code, refusal.value.span.of(text), refusal.value.cures) == (code, culprit, cures)


WORDS = "Ann|Goblin 2|رضا|or|and|o|adv|hp|x4|×|@bob|d20|2d6|+3|-1|=14|7|1.|a)|ß|İ|≥|❤️|\u200e|\u200b"
PIECES = (*WORDS.split("|"), *' ,;|:?-/#\n\n  "«»()')
list_like = st.lists(st.sampled_from(PIECES), max_size=14).flatmap(
    lambda pieces: st.sampled_from(["", " "]).map(lambda gap: gap.join(pieces))
)


@seeded
@given(any_text | list_like)
def test_any_text_gives_a_list_or_an_error_inside_it(text):
    for read in (read_options, read_panel, roll_initiative, partial(read_changes, names=["Ann"])):
        try:
            assert read(text)
        except NotationError as error:
            assert 0 <= error.span.start <= error.span.end <= len(text)
