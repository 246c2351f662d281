"""Exact distributions over any kind of outcome, and the ways to combine them."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from bot.dice.errors import NotationError
from bot.dice.probability.budget import Budget

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

_CALL_STEPS = 8


@dataclass(frozen=True, slots=True)
class Weights(Generic[T]):
    """An outcome's chance is its weight over `whole`. What the weights leave over, the roller refuses."""

    of: dict[T, int]
    whole: int

    def __len__(self) -> int:
        return len(self.of)

    def chances(self) -> Iterable[tuple[Fraction, T]]:
        return ((Fraction(weight, self.whole), outcome) for outcome, weight in self.of.items())

    def reduced(self) -> "Weights[T]":
        """The same chances in the smallest numbers, which are the quickest to multiply."""
        factor = math.gcd(self.whole, *self.of.values())
        return Weights({each: weight // factor for each, weight in self.of.items()}, self.whole // factor)

    def map(self, change: Callable[[T], U], budget: Budget, steps: float = 1) -> "Weights[U]":
        return self.combine(certain(None), lambda outcome, _: change(outcome), budget, steps)

    def combine(
        self, other: "Weights[U]", join: Callable[[T, U], V], budget: Budget, steps: float = 1
    ) -> "Weights[V]":
        """Joins each pair of outcomes of two independent things. `steps` is the price of one join."""
        product_steps = self.whole.bit_length() * other.whole.bit_length() / 200_000
        budget.spend(_CALL_STEPS + len(self) * len(other) * (steps + product_steps))
        joined: defaultdict[V, int] = defaultdict(int)
        for left, left_weight in self.of.items():
            for right, right_weight in other.of.items():
                try:
                    joined[join(left, right)] += left_weight * right_weight
                except NotationError:
                    continue
        return Weights(dict(joined), self.whole * other.whole)

    def then(self, follow: "Callable[[T], Weights[U]]", budget: Budget) -> "Weights[U]":
        """Lets each outcome decide what is rolled next."""
        budget.spend(len(self) * _CALL_STEPS)
        followers = [(weight, follow(outcome)) for outcome, weight in self.of.items()]
        return _weighted(followers, self.whole, budget)


def certain(outcome: T) -> Weights[T]:
    return Weights({outcome: 1}, 1)


def evenly(outcomes: Sequence[T], budget: Budget) -> Weights[T]:
    budget.spend(len(outcomes) / 10)
    return Weights(dict.fromkeys(outcomes, 1), len(outcomes) or 1)


def mixture(cases: Sequence[tuple[Fraction | int, Weights[T]]], budget: Budget) -> Weights[T]:
    """One of the cases holds, each with its chance."""
    if len(cases) == 1 and cases[0][0] == 1:
        return cases[0][1]
    whole = math.lcm(*(chance.denominator for chance, _ in cases))
    return _weighted([(int(chance * whole), case) for chance, case in cases], whole, budget)


def _weighted(cases: Sequence[tuple[int, Weights[T]]], whole: int, budget: Budget) -> Weights[T]:
    common = math.lcm(*{case.whole for _, case in cases})
    steps = 0.5 + (common * whole).bit_length() / 1_000
    budget.spend(sum(_CALL_STEPS + len(case) for _, case in cases) * steps)
    mixed: defaultdict[T, int] = defaultdict(int)
    for weight, case in cases:
        scale = weight * (common // case.whole)
        for outcome, inner in case.of.items():
            mixed[outcome] += scale * inner
    return Weights(dict(mixed), common * whole)
