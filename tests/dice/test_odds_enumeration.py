"""Exact odds against every way that the real roller's dice can fall."""

import heapq
import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from bot.dice import Code, NotationError, odds, roll
from bot.dice.syntax import Kind

TAIL = Fraction(1, 10**9)
MODIFIERS = {
    Kind.KEEP_HIGHEST: ["kh", "kh2", "kh(1d2)", "k0"],
    Kind.KEEP_LOWEST: ["kl", "kl2", "kl5"],
    Kind.DROP_HIGHEST: ["dh", "dh(1d2-1)"],
    Kind.DROP_LOWEST: ["dl", "dl2"],
    Kind.EXPLODE: ["!", "!=1", "!>3"],
    Kind.COMPOUND: ["!!", "!!<=1"],
    Kind.PENETRATE: ["!p", "!p=1"],
    Kind.EXPLODE_ONCE: ["!o", "!o<3"],
    Kind.UNIQUE: ["u"],
    Kind.REROLL: ["r1", "r>3", "r=(1d2)"],
    Kind.REROLL_ONCE: ["ro1", "ro<3", "ro>=2"],
    Kind.MINIMUM: ["min2", "min1.5", "min(1d2)"],
    Kind.MAXIMUM: ["max2", "max3", "max0"],
    Kind.SORT_UP: ["sa"],
    Kind.SORT_DOWN: ["sd"],
    Kind.CRITICAL: ["cs>=2"],
    Kind.FUMBLE: ["cf<2"],
    Kind.SUCCESS: [">=2", "<3", "=(1d2)"],
    Kind.FAILURE: [">2f1", ">=2f<=2"],
    Kind.DOUBLE: [">=2ds3", "<4ds1f4", ">1ds=(1d2+1)"],
}
COUNTS = MODIFIERS[Kind.SUCCESS] + MODIFIERS[Kind.FAILURE] + MODIFIERS[Kind.DOUBLE]
CHANGES = [each for spellings in MODIFIERS.values() for each in spellings if each not in COUNTS]
OF_SUBTOTALS = [each for each in CHANGES if each[0] not in "!ru"]


def enumerate_rolls(text, most_rolls):
    """The chance of each total and verdict, and of refusal. Likeliest rolls first, as chains have no end."""
    ways, totals, degrees, refused = Counter(), Counter(), Counter(), 0
    waiting = [(1, ())]
    for _ in range(most_rolls):
        if not waiting:
            break
        _, begun = heapq.heappop(waiting)
        faces, sizes = [], []

        def draw(sides, begun=begun, faces=faces, sizes=sizes):
            # Taking the faces in turn ends any chain that can end.
            face = begun[len(faces)] if len(faces) < len(begun) else len(faces) % sides + 1
            sizes.append(sides)
            if len(faces) >= len(begun):
                for other in set(range(1, sides + 1)) - {face}:
                    heapq.heappush(waiting, (math.prod(sizes), (*faces, other)))
            faces.append(face)
            return face

        try:
            result = roll(text, draw)
        except NotationError as error:
            # A chain that runs out of dice is part of the tail, and counts as not reached.
            if error.code not in (Code.TOO_MANY_DICE, Code.TOO_MANY_REROLLS):
                refused += Fraction(1, math.prod(sizes))
        else:
            ways[result.total, result.degree or result.verdict, math.prod(sizes)] += 1
    for (total, degree, among), count in ways.items():
        totals[total] += Fraction(count, among)
        degrees[degree] += Fraction(count, among)
    return totals, degrees, refused


def compare(text, most_rolls=800):
    """Returns the chance that enumeration did not reach, or None if there are no exact odds to compare."""
    totals, degrees, refused = enumerate_rolls(text, most_rolls)
    if not totals:
        with pytest.raises(NotationError):
            odds(text)
        return None
    found = odds(text)
    if not found.exact:
        return None
    unreached = 1 - totals.total() - refused
    assert sum(found.probabilities.values()) == 1
    for enumerated, computed in [
        (totals, found.probabilities),
        (degrees, found.degrees or found.verdicts or {None: 1}),
    ]:
        among_all = {key: chance * (1 - found.refused) for key, chance in computed.items() if chance}
        if unreached:
            # Both add up to 1, so if no chance is too small, none is too large by more than was not reached.
            assert sum(max(chance - among_all.get(key, 0), 0) for key, chance in enumerated.items()) < TAIL, (
                text
            )
            assert found.refused > refused - TAIL, text
        else:
            assert among_all == enumerated, text
            assert found.refused == refused, text
    return unreached


def some_pool(chance):
    def modified(target, choices, most):
        return " ".join([target, *chance.choices(choices, k=chance.randint(0, most))])

    def few():
        return modified(chance.choice(["d2", "d3", "d4", "2d2", "dF"]), CHANGES, 1)

    match chance.randrange(8):
        case 0:
            return modified(f"{{{few()} + {few()}}}", CHANGES, 2)
        case 1:
            return modified(f"{{{few()}, {few()} + 1, d2}}", OF_SUBTOTALS, 2)
        case 2:
            return modified(f"({modified('2d3', CHANGES, 1)})", CHANGES, 2)
        case _:
            dice = ["2d4", "3d3", "2d3", "d6", "2dF", "4d2", "(1d3-1)d4", "2d(1d2+2)"]
            return modified(chance.choice(dice), CHANGES, 3)


def some_roll(chance):
    pool = some_pool(chance)
    if chance.random() < 0.25:
        pool = f"{{{pool} sa {chance.choice(COUNTS)}}}"
    forms = ["@", "@", "@", "@ + 1", "d2 - @", "-@", "@ / 2", "@ * d2", "6 / (@ - 2)", "@ % 3", "(@) ** 2"]
    forms += ["max(@, d3, 2)", "floor(@ / 2)", "abs(@ - 3)", "sqrt(@ - 2)", "@ vs 3", "5 * @ vs 4 * d3"]
    return chance.choice(forms).replace("@", pool)


def test_the_generator_knows_every_kind_of_modifier():
    assert MODIFIERS.keys() == set(Kind)


@pytest.mark.parametrize("seed", range(3))
def test_exact_odds_equal_enumeration(seed):
    chance = random.Random(seed)
    unreached = [compare(some_roll(chance)) for _ in range(50)]
    compared = [each for each in unreached if each is not None]
    assert len(compared) >= 45
    assert compared.count(0) >= 20
    assert sum(each < 0.001 for each in compared) >= 35


@pytest.mark.parametrize("modifier", CHANGES + COUNTS)
def test_each_modifier_alone(modifier):
    assert compare(f"2d4{modifier}") < 0.001


@pytest.mark.parametrize(
    "text",
    [
        "4d6kh3",
        "3d6kh2dl1",
        "5d3dh1dl1",
        "4d4kh3>=3f1",
        "4d4kl2min2",
        "3d4kh2!",
        "3d4!kh2",
        "3d4!!kh2",
        "2d4!pkl1",
        "3d3kh2ro1kh1",
        "{d4+d3}kh1!",
        "{d3+d4}kh1!",
        "{d3+d4+d3}kl2ro<3",
        "{2d3, 2d3}kh1",
        "{2d3, 2d4}>=5",
        "d6/10 + d6/10 - 0.3",
        "d6/(d2-1)",
        "(d4/2)d2",
        "d(d3-1)",
        "d(d2)!",
        "d2*10**300",
        "d20+7 vs 15",
        "d20+5 adv vs 15",
        "d20-2 dis vs 9",
        "d20+d20 vs 21",
        "d20+d4 vs d20",
        "d20ro1 vs 11",
        "d20! vs 21",
        "d20!ro20 vs 21",
        "d20!! vs 25",
        "2d20min10kh1 vs 10",
        "2d20max10kl1 vs 10",
        "{d20+d6}kh1 vs 5",
        "{d20+1, d20}kl1 vs 10",
        "{d20>=10} vs 1",
        "(d2)d20 vs 12",
        "d(d2*10) vs 10",
        "d4+d2min(d20) vs 10",
        "d20 vs 10/(d2-1)",
        "d20+7 ac 15",
        "d20+7 adv ac 30",
        "d20+d4 ac 2",
        "2d10 ac 11",
        "d20!o vs 21",
        "3d4!okh2",
        "2d6ukh1",
        "2d8u!o>=8",
        "2d8u>=5ds8",
        "dd66",
        "dd46 vs 30",
        "d6+d4kh1+3 crit",
    ],
)
def test_rolls_where_order_ties_or_naturals_matter(text):
    assert compare(text, most_rolls=6_000) < 0.001


@pytest.mark.parametrize(
    "text",
    [
        *(
            "coc 45",
            "coc 60 b1",
            "coc 45 p1",
            "vtm3h1",
            "vtm3h2 vs 3",
            "2cod",
            "1cod9",
            "1codr",
            "0cod",
            "0codr",
        ),
        *("3wod7", "ex3t8", "sr4", "sr2!", "sw4", "sw8+1 vs 6", "fitd0", "fitd3", "pbta+1", "iron+5"),
        *("yz 2 1 1", "dheart+2", "dheart dis vs 9", "cpr+12", "ore3", "gen ypk", "gen gbr", "gen ww"),
    ],
)
def test_game_systems(text):
    assert compare(text, most_rolls=2_000) < 0.001


def test_subtotals_too_large_to_add_are_refused_even_if_one_is_dropped():
    assert compare("{10**300, d2*10**299}kh1") is None
