"""A term's values, kept apart by its natural d20, which moves the degree of a check."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from fractions import Fraction

from bot.dice.probability.budget import Budget
from bot.dice.probability.sums import total_of
from bot.dice.probability.weights import Weights, mixture
from bot.dice.syntax import Value


class Natural(IntEnum):
    ABSENT = 0
    """No d20 was kept, or the roll is not a check."""
    ONE = 1
    TWENTY = 20
    PLAIN = 10
    """Another face, or several d20s."""

    def beside(self, other: "Natural") -> "Natural":
        return Natural.PLAIN if self and other else self or other


TermOdds = dict[Natural, Weights[Value]]
Score = tuple[Value, Natural]
_Join = Callable[[Weights[Value], Weights[Value]], Weights[Value]]


def natural_of(face: int) -> Natural:
    return Natural(face) if face in (1, 20) else Natural.PLAIN


def by_natural(scores: Weights[Score]) -> TermOdds:
    odds: TermOdds = {}
    for (value, natural), weight in scores.of.items():
        odds.setdefault(natural, Weights({}, scores.whole)).of[value] = weight
    return odds


def scores_of(odds: TermOdds, budget: Budget) -> Weights[Score]:
    def marked(natural: Natural) -> Weights[Score]:
        return odds[natural].map(lambda value: (value, natural), budget)

    return mixture([(1, marked(natural)) for natural in odds], budget)


def values_of(odds: TermOdds, budget: Budget) -> Weights[Value]:
    return mixture([(1, values) for values in odds.values()], budget)


def either(cases: Sequence[tuple[Fraction | int, TermOdds]], budget: Budget) -> TermOdds:
    branches = defaultdict(list)
    for chance, odds in cases:
        for natural, values in odds.items():
            branches[natural].append((chance, values))
    return {natural: mixture(branch, budget) for natural, branch in branches.items()}


def joined(left: TermOdds, right: TermOdds, join: _Join, budget: Budget) -> TermOdds:
    pairs = [(one, other) for one in left for other in right]
    return either([(1, {one.beside(other): join(left[one], right[other])}) for one, other in pairs], budget)


def added(parts: Sequence[TermOdds], budget: Budget) -> TermOdds:
    plain = {Natural.ABSENT}
    total = {
        Natural.ABSENT: total_of([odds[Natural.ABSENT] for odds in parts if odds.keys() == plain], budget)
    }
    for odds in parts:
        if odds.keys() != plain:
            total = joined(total, odds, lambda left, right: total_of([left, right], budget), budget)
    return total
