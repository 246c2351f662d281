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


Law = dict[Natural, Weights[Value]]
Score = tuple[Value, Natural]
_Join = Callable[[Weights[Value], Weights[Value]], Weights[Value]]


def natural_of(face: int) -> Natural:
    return Natural(face) if face in (1, 20) else Natural.PLAIN


def law_of(scores: Weights[Score]) -> Law:
    law: Law = {}
    for (value, natural), weight in scores.of.items():
        law.setdefault(natural, Weights({}, scores.whole)).of[value] = weight
    return law


def scores_of(law: Law, budget: Budget) -> Weights[Score]:
    def marked(natural: Natural) -> Weights[Score]:
        return law[natural].map(lambda value: (value, natural), budget)

    return mixture([(1, marked(natural)) for natural in law], budget)


def values_of(law: Law, budget: Budget) -> Weights[Value]:
    return mixture([(1, values) for values in law.values()], budget)


def either(cases: Sequence[tuple[Fraction | int, Law]], budget: Budget) -> Law:
    branches = defaultdict(list)
    for chance, law in cases:
        for natural, values in law.items():
            branches[natural].append((chance, values))
    return {natural: mixture(branch, budget) for natural, branch in branches.items()}


def joined(left: Law, right: Law, join: _Join, budget: Budget) -> Law:
    pairs = [(one, other) for one in left for other in right]
    return either([(1, {one.beside(other): join(left[one], right[other])}) for one, other in pairs], budget)


def added(parts: Sequence[Law], budget: Budget) -> Law:
    plain = {Natural.ABSENT}
    total = {Natural.ABSENT: total_of([law[Natural.ABSENT] for law in parts if law.keys() == plain], budget)}
    for law in parts:
        if law.keys() != plain:
            total = joined(total, law, lambda left, right: total_of([left, right], budget), budget)
    return total
