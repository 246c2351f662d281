"""Chi-square tests. The system's generator cannot be seeded, so a fair one fails once in 10^9 runs."""

from collections import Counter
from itertools import permutations

import pytest

from bot.dice import roll
from bot.dice.chance import SeededDraw, shuffled
from bot.dice.choices import ask, read_options

NORMAL_QUANTILE = 6


def is_uniform(samples, outcomes):
    counts = Counter(samples)
    expected = counts.total() / len(outcomes)
    chi_square = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    # Wilson and Hilferty's approximation of the distribution's quantile.
    freedom = len(outcomes) - 1
    variance = 2 / (9 * freedom)
    return (
        set(counts) == set(outcomes)
        and chi_square < freedom * (1 - variance + NORMAL_QUANTILE * variance**0.5) ** 3
    )


def test_the_test_sees_modulo_bias():
    assert not is_uniform([byte % 100 for byte in range(256)] * 100, range(100))


@pytest.mark.parametrize("sides", [2, 6, 20, 86, 100, 101, "F"])
def test_faces(sides):
    faces = (die.face for _ in range(500) for die in roll(f"100d{sides}").term.dice)
    assert is_uniform(faces, range(-1, 2) if sides == "F" else range(1, sides + 1))


def test_neighbouring_dice_are_independent():
    pairs = (tuple(die.face for die in roll("2d6").term.dice) for _ in range(5000))
    assert is_uniform(pairs, [(first, second) for first in range(1, 7) for second in range(1, 7)])


def test_picks_and_answers():
    options = read_options("a b c d e f g")
    assert is_uniform((options.pick() for _ in range(7000)), options.items)
    assert is_uniform((ask() for _ in range(4000)), [True, False])


def test_seeded_shuffles():
    draw = SeededDraw(b"seed")
    assert is_uniform((tuple(shuffled("abcd", draw)) for _ in range(6000)), list(permutations("abcd")))
