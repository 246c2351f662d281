"""Odds as a little plain data, fit to word, draw or send as JSON."""

import math
import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from typing import cast

from bot.dice.probability.distribution import Chances, Odds
from bot.dice.probability.judged import Judged
from bot.dice.probability.weights import Weights
from bot.dice.syntax import Value
from bot.dice.systems.verdicts import Grade, Verdict

MOST_BARS = 50
_LIKELIEST = 3
_TAIL = 2_000
"""Where there are too many totals to draw, the rarest 1 in this many at each end go first."""
_DIGITS = 12
"""Totals that agree this far differ only by rounding, as 0.1 + 0.2 and 0.3 do."""


@dataclass(frozen=True)
class Bar:
    """The totals from `low` to `high`. A bar of fractions stops just short of `high`."""

    low: Value
    high: Value
    chance: float
    at_least: float
    """The chance of `low` or more."""
    grades: tuple[tuple[Grade, float], ...] = ()
    """How its chance is shared among verdicts, worst first."""


@dataclass(frozen=True)
class Summary:
    """See `Odds`. The bars are evenly spaced where the totals allow, and may leave out the far tails."""

    expression: str
    label: str | None
    measure: str
    of_system: bool
    samples: int | None
    explodes: bool
    refused: float
    mean: float
    spread: float
    above_zero: float
    """In a count, the chance of at least one success."""
    middle: tuple[Value, Value]
    """At least nine rolls in ten fall from the one to the other."""
    likeliest: tuple[tuple[Value, float], ...]
    """Empty where no few totals stand out."""
    verdicts: tuple[tuple[Verdict, float], ...]
    """Best first. A check has all four; any other roll, those that it can have."""
    notes: dict[str, float]
    """The chance of each note that a game's roll can have."""
    bars: tuple[Bar, ...]


def summarise(odds: Odds) -> Summary:
    chances = odds.probabilities
    below = [0, *accumulate(chances.weights)]
    first, last = _without_tails(below, 20)
    bars, judging, keeps_all = _bars(chances, below, odds.explodes), odds.judging, bool(odds.degrees)
    verdicts = judging.chances if judging else {}
    notes = judging.chances_of_notes(odds.system.notes_with_odds) if judging and odds.system else {}
    return Summary(
        expression=odds.expression,
        label=odds.label,
        measure=odds.measure,
        of_system=odds.system is not None,
        samples=odds.samples,
        explodes=odds.explodes,
        refused=float(odds.refused),
        mean=float(odds.mean),
        spread=odds.spread,
        above_zero=(below[-1] - below[bisect_right(chances.totals, 0)]) / below[-1],
        middle=(chances.totals[first], chances.totals[last]),
        likeliest=_likeliest(odds),
        verdicts=tuple((each, float(chance)) for each, chance in verdicts.items() if chance or keeps_all),
        notes={note: float(chance) for note, chance in notes.items() if chance},
        bars=_graded(bars, judging.judged) if judging else bars,
    )


def _graded(bars: tuple[Bar, ...], judged: Weights[Judged]) -> tuple[Bar, ...]:
    lows = [_rounded(bar.low) for bar in bars]
    shares: list[Counter[Grade]] = [Counter() for _ in bars]
    for (total, verdict, _), weight in judged.of.items():
        place = bisect_right(lows, _rounded(total)) - 1
        if verdict and place >= 0 and _rounded(total) <= _rounded(bars[place].high):
            shares[place][verdict.grade] += weight

    def shared(bar: Bar, share: Counter[Grade]) -> Bar:
        whole = share.total()
        return replace(
            bar, grades=tuple((each, bar.chance * (share[each] / whole)) for each in sorted(share))
        )

    return tuple(map(shared, bars, shares))


def _likeliest(odds: Odds) -> tuple[tuple[Value, float], ...]:
    chances = odds.probabilities
    ranked = odds.likeliest(_LIKELIEST + 1)
    # Totals that tie with one left out are no likelier than it is, and a few hits in a sample are luck.
    floor = chances[ranked.pop()] if len(ranked) > _LIKELIEST else 0
    if odds.samples:
        floor = max(floor, Fraction(100, odds.samples))
    return tuple((total, float(chances[total])) for total in ranked if chances[total] > floor)


def _without_tails(below: list[int], one_in: int) -> tuple[int, int]:
    """The places of the first and last totals that are left when that share goes from each end."""
    tail = below[-1] // one_in
    return bisect_left(below, tail + 1) - 1, bisect_left(below, below[-1] - tail) - 1


def _bars(chances: Chances, below: list[int], endless: bool) -> tuple[Bar, ...]:
    totals = chances.totals
    too_many = endless or len(totals) > MOST_BARS
    first, last = _without_tails(below, _TAIL) if too_many else (0, len(totals) - 1)
    shown = totals[first : last + 1]

    def bar(low: Value, high: Value, start: int, stop: int) -> Bar:
        whole = chances.whole
        return Bar(low, high, (below[stop] - below[start]) / whole, (whole - below[start]) / whole)

    def between(low: Value, high: Value, beyond: Value) -> Bar:
        return bar(low, high, bisect_left(totals, low), bisect_left(totals, beyond))

    if set(map(type, shown)) == {int}:
        ranges = _whole_ranges(cast(list[int], shown))
        if len(shown) > MOST_BARS or all(low == high for low, high in ranges):
            return tuple(between(low, high, high + 1) for low, high in ranges)
    elif len(shown) > 10 * MOST_BARS or len(set(map(_rounded, shown))) > MOST_BARS:
        edges = _edges(shown[0], shown[-1])
        return tuple(between(low, high, high) for low, high in pairwise(edges))
    runs = groupby(range(first, last + 1), lambda place: _rounded(totals[place]))
    alike = [(total, list(places)) for total, places in runs]
    return tuple(bar(total, total, places[0], places[-1] + 1) for total, places in alike)


def _whole_ranges(totals: list[int]) -> list[tuple[int, int]]:
    """Each takes in as many possible totals as the next, so that `2*10d20` is not drawn as a comb."""
    bottom, top = totals[0], totals[-1]
    stride = math.gcd(*set(map(operator.sub, totals[1:], totals))) or 1
    width = stride * int(_round_number(Fraction((top - bottom) // stride + 1, MOST_BARS), least=1))
    # So that ranges end on round numbers: 1 to 50, 51 to 100.
    start = bottom - (bottom - bottom % stride - stride) % width
    return [(low, low + width - stride) for low in range(start, top + 1, width)]


def _edges(bottom: Value, top: Value) -> list[Value]:
    width = _round_number((Fraction(top) - Fraction(bottom)) / MOST_BARS, least=0)
    edges = [step * width for step in range(Fraction(bottom) // width, Fraction(top) // width + 3)]
    plain = [int(edge) if edge.denominator == 1 else float(edge) for edge in edges]
    return plain if plain[-2] <= top else plain[:-1]


def _round_number(size: Fraction, least: int) -> Fraction:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no smaller."""
    size = max(size, Fraction(least))
    power = Fraction(10) ** math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    return next(power * multiple for multiple in (1, 2, 5, 10, 20) if power * multiple >= size)


def _rounded(total: Value) -> Value:
    return total if isinstance(total, int) else float(f"{total:.{_DIGITS}g}")
