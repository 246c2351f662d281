import math
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import icepool
import pytest

from bot.dice import Code, Degree, NotationError, odds
from bot.dice.chance import SeededDraw
from bot.dice.probability import summarise
from bot.dice.probability.summary import MOST_BARS


def test_two_dice():
    found = odds("2d6")
    assert found.exact
    assert found.probabilities == {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
    assert (found.mean, found.refused, found.degrees) == (7, 0, None)
    assert found.spread == pytest.approx(math.sqrt(35 / 6))
    assert found.likeliest(3) == [7, 6, 8]


@pytest.mark.parametrize(
    ("text", "mean", "ways"),
    [("100d100", 5050, 100**100), ("100d1000", 50050, 1000**100), ("50d100-50d8+3", 2303, 800**50)],
    ids=["100d100", "100d1000", "mixed"],
)
def test_plain_sums_are_exact_however_many_dice(text, mean, ways):
    found = odds(text)
    assert found.exact
    assert found.mean == mean
    assert found.probabilities[min(found.probabilities)] == Fraction(1, ways)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("15d12", lambda: 15 @ icepool.d12),
        ("8d6+5d8-3d4", lambda: 8 @ icepool.d6 + 5 @ icepool.d8 - 3 @ icepool.d4),
        ("20d6r1", lambda: 20 @ icepool.d6.reroll([1], depth="inf")),
        ("12d10dh2dl3", lambda: icepool.d10.pool(12)[3:10].sum()),
        ("{3d6+2d8}kh3", lambda: icepool.Pool([icepool.d6] * 3 + [icepool.d8] * 2).highest(3).sum()),
    ],
)
def test_pools_too_large_to_enumerate_agree_with_icepool(text, oracle):
    die = oracle()
    assert odds(text).probabilities == {total: die.probability(total) for total in die.outcomes()}


def test_an_explosion_is_exact_but_for_its_far_tail():
    found = odds("d6!")
    assert found.exact and found.explodes
    assert (found.probabilities[5], found.probabilities[13]) == (Fraction(1, 6), Fraction(1, 216))
    assert 12 not in found.probabilities
    assert Fraction(1, 6) ** (max(found.probabilities) // 6 + 1) < 1e-9
    assert found.mean == pytest.approx(4.2, abs=1e-9)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("10d10!>=8", lambda: 10 @ icepool.d10.explode([8, 9, 10], depth=24)),
        ("12d6!!-3d4!", lambda: 12 @ icepool.d6.explode(depth=16) - 3 @ icepool.d4.explode(depth=20)),
        ("(10d10!)>=8", lambda: 10 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=13)),
        ("20d10!>=8>=8", lambda: 20 @ icepool.Die([0] * 7 + [1 + icepool.Again] * 3, again_depth=24)),
    ],
)
def test_pools_of_exploding_dice_are_exact_up_to_the_cut_off(text, oracle):
    found, die = odds(text), oracle()
    assert found.exact and found.explodes and not found.refused
    assert sum(abs(chance - die.probability(total)) for total, chance in found.probabilities.items()) < 1e-9


@pytest.mark.parametrize(
    "text", ["30d10!>=8", "10d10!>=6", "40d6!", "20d6!p>=5", "3d1000!", "10d10!>=8 vs 80"]
)
def test_large_exploding_pools_are_exact(text):
    assert odds(text).exact


def test_a_check_gives_each_degree():
    assert odds("d20+7 vs 15").degrees == {
        Degree.CRITICAL_FAILURE: Fraction(1, 20),
        Degree.FAILURE: Fraction(6, 20),
        Degree.SUCCESS: Fraction(10, 20),
        Degree.CRITICAL_SUCCESS: Fraction(3, 20),
    }


def test_an_attack_gives_each_verdict_and_with_a_second_roll_its_damage():
    verdicts = {"critical_hit": Fraction(1, 20), "hit": Fraction(12, 20), "miss": Fraction(7, 20)}
    assert (odds("d20+7 ac 15").verdicts, odds("d20+7 ac 15").degrees) == (verdicts, None)
    found = odds("d20+7 ac 15; d8+4")
    assert (found.exact, found.verdicts, found.expression) == (True, verdicts, "1d20 + 7 ac 15; 1d8 + 4")
    assert (found.probabilities[0], found.probabilities[20]) == (Fraction(7, 20), Fraction(1, 20 * 64))
    assert found.mean == Fraction(12, 20) * Fraction(17, 2) + Fraction(1, 20) * 13


def test_damage_that_is_too_costly_is_sampled_with_its_critical_hits():
    found = odds("d20 ac 30; d1000000+1000000", SeededDraw(b"odds"))
    assert not found.exact
    assert found.verdicts["critical_hit"] == 1 - found.probabilities[0]
    assert max(found.probabilities) > 2_000_000


@pytest.mark.parametrize(
    "text",
    [
        *("coc 60 b2", "vtm15h5 vs 5", "20cod8r", "20wod6", "ex30", "sr24!", "sw4", "fitd8", "yz 6 5 4"),
        *("ore10", "gen yyyggbbrrppk", "6d49u", "20d10!o>=7", "15d10>=7ds10"),
    ],
)
def test_large_everyday_pools_are_exact(text):
    assert odds(text).exact


def test_verdicts_of_large_pools_agree_with_their_formulas():
    assert odds("ore10").verdicts["failure"] == Fraction(math.factorial(10), 10**10)
    assert odds("12wod6").verdicts["botch"] == Fraction(5**12 - 4**12, 10**12)
    assert odds("15cod").verdicts["failure"] == pytest.approx(0.7**15, abs=1e-9)
    assert odds("sr20!").mean == pytest.approx(20 * 0.4, abs=1e-7)
    assert summarise(odds("gen yyp")).notes["triumphs"] == pytest.approx(1 - (11 / 12) ** 2)
    assert summarise(odds("iron+2")).notes == {"match": 0.1}


def test_a_game_pool_that_may_run_out_of_dice_is_sampled():
    found = odds("90cod", SeededDraw(b"odds"))
    assert not found.exact and found.refused > 0.1
    assert found.verdicts["exceptional"] == 1


def test_unique_faces_that_are_not_all_alike_are_sampled():
    found = odds("3d6min3u", SeededDraw(b"odds"))
    assert not found.exact
    assert (min(found.probabilities), max(found.probabilities)) == (6, 15)


def test_a_comparison_counts_successes():
    found = odds("2d6>=5")
    assert found.counts_successes
    assert found.probabilities == {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}
    assert summarise(found).above_zero == pytest.approx(5 / 9)
    assert not odds("{2d6>=5}+1").counts_successes


def test_what_is_too_costly_is_sampled_by_the_roller():
    found = odds("100d20kh50 vs 770", SeededDraw(b"odds"))
    assert not found.exact
    assert sum(found.probabilities.values()) == sum(found.degrees.values()) == 1
    assert abs(found.mean - 772.5) < 5 * 33 / math.sqrt(found.samples)


def test_a_roll_that_may_run_out_of_dice_is_sampled():
    found = odds("50d2!", SeededDraw(b"odds"))
    assert not found.exact
    # It runs out unless 50 of the first 100 dice miss.
    runs_out = sum(math.comb(100, misses) for misses in range(50)) / 2**100
    assert abs(found.refused - runs_out) < 2.5 / math.sqrt(found.samples)
    assert odds("50d2ro1").exact


def test_rolls_that_fail_are_set_aside():
    found = odds("1d6/(1d2-1)")
    assert found.refused == Fraction(1, 2)
    assert found.probabilities == odds("1d6").probabilities


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1d6/0", Code.DIVISION_BY_ZERO),
        ("1d0", Code.NO_SIDES),
        ("101d6", Code.TOO_MANY_DICE),
        ("60d6+41d6", Code.TOO_MANY_DICE),
        ("d6!>0", Code.ENDLESS),
        ("9**9**9", Code.TOO_LARGE),
        ("2d6 +", Code.UNFINISHED),
        ("d20; d6", Code.ONE_ROLL_ONLY),
        ("100d6" + "kh99" * 200, Code.TOO_MUCH_WORK),
    ],
    ids=lambda value: value[:12],
)
def test_what_can_never_be_rolled_is_refused(text, code):
    with pytest.raises(NotationError) as caught:
        odds(text)
    assert caught.value.code is code


@pytest.mark.parametrize(
    ("text", "expression", "label"),
    [
        ("20", "1d20", None),
        ("d20+5 adv", "2d20kh1 + 5", None),
        ('6x4d6kh3 "stats"', "4d6kh3", "stats"),
        ("2d(2*3)", "2d6", None),
        ("(1d4)d6 # loot", "(1d4)d6", "loot"),
    ],
)
def test_the_expression_shows_the_reading(text, expression, label):
    found = odds(text)
    assert (found.expression, found.label) == (expression, label)


@pytest.mark.parametrize(
    "text",
    [
        "2+2",
        "0d6",
        "100d100",
        "3d6!",
        "2*10d20",
        "-d1000",
        "d6/10+d6/10",
        "d100/d20",
        "10**d60",
        "d1000*10**290",
        "d100/10**300",
        "(" * 62 + "d2" + ")d1" * 62,
    ],
    ids=lambda text: text[:16],
)
def test_bars_are_few_in_order_and_hold_nearly_every_roll(text):
    bars = summarise(odds(text)).bars
    assert 1 <= len(bars) <= MOST_BARS + 2
    assert [bar.low for bar in bars] == sorted({bar.low for bar in bars})
    assert sum(bar.chance for bar in bars) == pytest.approx(1, abs=0.001)
    for bar, following in pairwise(bars):
        assert bar.at_least - following.at_least == pytest.approx(bar.chance, abs=1e-12)


def test_bars_take_in_equally_many_totals():
    assert {bar.chance for bar in summarise(odds("d1000")).bars} == {0.02}
    assert {bar.chance for bar in summarise(odds("3*d1000")).bars} == {0.02}
    assert [bar.low for bar in summarise(odds("d2*d3")).bars] == [1, 2, 3, 4, 5, 6]
    assert len(summarise(odds("d6/10+d6/10")).bars) == 11


def test_an_exploding_pool_is_drawn_without_its_long_empty_tail():
    assert [bar.low for bar in summarise(odds("4cod")).bars] == list(range(7))


def test_only_totals_that_stand_out_are_called_likeliest():
    assert summarise(odds("d20")).likeliest == ()
    assert [total for total, _ in summarise(odds("4d6kh3")).likeliest] == [13, 12, 14]
    assert summarise(odds("2d6")).middle == (3, 11)


def test_icepool_is_loaded_only_when_it_serves():
    script = "import sys, bot.dice; bot.dice.odds('2d6'); print('icepool' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
