"""The answer to a query: each total's chance, and what follows from them."""

import heapq
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import cast

from bot.dice.probability.judged import DEGREES, Judged
from bot.dice.probability.sums import is_whole
from bot.dice.probability.weights import T, Weights
from bot.dice.results import Degree
from bot.dice.syntax import Value
from bot.dice.systems.declaration import System
from bot.dice.systems.verdicts import Verdict


class Chances(Mapping[Value, Fraction]):
    """By total, lowest first. A fraction is made only when asked for: there may be a million."""

    def __init__(self, weights: Mapping[Value, int]) -> None:
        self._weights = weights
        self.totals = sorted(weights)
        self.weights = list(map(weights.__getitem__, self.totals))
        self.whole = sum(self.weights)

    def __getitem__(self, total: Value) -> Fraction:
        return Fraction(self._weights[total], self.whole)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.totals)

    def __len__(self) -> int:
        return len(self.totals)

    def __repr__(self) -> str:
        return repr(dict(self))


@dataclass(frozen=True)
class Verdicts:
    """How a check, an attack or a game's roll is judged."""

    listed: tuple[Verdict, ...]
    """Best first."""
    judged: Weights[Judged]

    @cached_property
    def chances(self) -> dict[Verdict, Fraction]:
        return self._shares(self.listed, lambda judged: (judged.verdict,))

    def chances_of_notes(self, notes: Sequence[str]) -> dict[str, Fraction]:
        return self._shares(notes, lambda judged: judged.notes)

    def _shares(self, keys: Sequence[T], held: Callable[[Judged], Iterable[object]]) -> dict[T, Fraction]:
        weights: Counter[object] = Counter()
        for judged, weight in self.judged.of.items():
            for key in held(judged):
                weights[key] += weight
        whole = sum(self.judged.of.values())
        return {key: Fraction(weights[key], whole) for key in keys}


@dataclass(frozen=True)
class Odds:
    """All chances but `refused` are among the rolls that give a result, so they add up to 1."""

    expression: str
    label: str | None
    counts_successes: bool
    """Whether a total is successes less failures."""
    explodes: bool
    """If so, even exact odds leave out the chains whose chance is below 1e-9 in all."""
    samples: int | None
    """How many rolls an estimate rests on; None for exact odds."""
    _totals: Weights[Value]
    judging: Verdicts | None
    measure: str = "total"
    """What the totals are: `total`, `successes`, `damage`, or a game's own word."""
    system: System | None = None

    @property
    def exact(self) -> bool:
        return self.samples is None

    @cached_property
    def probabilities(self) -> Chances:
        return Chances(self._totals.of)

    @property
    def degrees(self) -> dict[Degree, Fraction] | None:
        """For a check, the chance of each of the four, worst first."""
        if self.judging is None or self.judging.listed != tuple(DEGREES.values()):
            return None
        return {degree: self.judging.chances[DEGREES[degree]] for degree in Degree}

    @property
    def verdicts(self) -> dict[str, Fraction] | None:
        """For an attack or a game's roll, the chance of each value of `Result.verdict`, best first."""
        if self.judging is None or self.degrees:
            return None
        chances: dict[str, Fraction] = {}
        for verdict, chance in self.judging.chances.items():
            chances[verdict.code] = chances.get(verdict.code, 0) + chance
        return chances

    @property
    def refused(self) -> Fraction:
        """The chance that the roller refuses the roll, as it does half of `1d6/(1d2-1)`."""
        return 1 - Fraction(self.probabilities.whole, self._totals.whole)

    @property
    def mean(self) -> Fraction:
        return self._moments[0]

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean, mean_square = self._moments
        variance = mean_square - mean**2
        # The variance may be past what a float holds.
        return float((Decimal(variance.numerator) / variance.denominator).sqrt())

    def likeliest(self, count: int) -> list[Value]:
        """Likeliest first; among equals, lowest first."""
        return heapq.nlargest(count, self.probabilities.totals, key=self._totals.of.__getitem__)

    @cached_property
    def _moments(self) -> tuple[Fraction, Fraction]:
        chances = self.probabilities
        scale, totals = 1, cast(list[int], chances.totals)
        if not is_whole(self._totals):
            # A float's denominator is a power of two, so the largest is a multiple of them all.
            ratios = [total.as_integer_ratio() for total in chances.totals]
            scale = max(denominator for _, denominator in ratios)
            totals = [numerator * (scale // denominator) for numerator, denominator in ratios]
        weighted = list(map(operator.mul, totals, chances.weights))
        squares = sum(map(operator.mul, totals, weighted))
        return Fraction(sum(weighted), chances.whole * scale), Fraction(squares, chances.whole * scale**2)
