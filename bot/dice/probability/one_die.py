"""What becomes of one die under explosions, rerolls and clamps."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple

from bot.dice.modifiers import Rule
from bot.dice.probability.budget import CUT_OFF, Budget
from bot.dice.probability.naturals import Natural, natural_of
from bot.dice.probability.plans import faces_of, hits_and_misses
from bot.dice.probability.weights import T, Weights, certain, evenly, mixture
from bot.dice.syntax import CLAMPS, REROLLS, Kind, Value


class DieInPlay(NamedTuple):
    """A die in play, with no more about it than can change a result."""

    value: Value
    sides: int
    natural: Natural = Natural.ABSENT


class Tally(NamedTuple, Generic[T]):
    """How dice are gathered once the rules are through with them: into a sum, or into a hand."""

    empty: T
    of: Callable[[DieInPlay], T]
    join: Callable[[T, T], T]
    steps: float = 1
    """The price of one join."""


def clamped(value: Value, rule: Rule) -> Value:
    return max(value, rule.amount) if rule.kind is Kind.MINIMUM else min(value, rule.amount)


class DieOdds(Generic[T]):
    """The tally that a die comes to under some rules, with all the dice that it adds."""

    def __init__(self, rules: Sequence[Rule], tally: Tally[T], budget: Budget) -> None:
        self.rules = rules
        self.tally = tally
        self._budget = budget
        self._rest = DieOdds(rules[1:], tally, budget) if rules else self
        self.of = cache(self._of)
        self._rerolled = cache(self._reroll)
        self._added = cache(self._add)
        self._compounded = cache(self._compound)

    def under(self, rule: Rule) -> "DieOdds[T]":
        """The same, with one more rule before the others."""
        return DieOdds([rule, *self.rules], self.tally, self._budget)

    def of_fresh(self, faces: Sequence[int], sides: int, gives_natural: bool = False) -> Weights[T]:
        """For a die that shows any of these faces alike."""

        def of_face(face: int) -> Weights[T]:
            return self.of(DieInPlay(face, sides, natural_of(face) if gives_natural else Natural.ABSENT))

        return evenly(faces, self._budget).then(of_face, self._budget).reduced()

    def of_different(self, count: int, sides: int) -> Weights[T]:
        """For that many dice that show any set of different faces alike."""
        # For each number of dice, among the faces so far. The newest face is in `dice` out of `seen` sets.
        sets = [certain(self.tally.empty)]
        for seen, face in enumerate(faces_of(sides), 1):
            shown, earlier, sets = self.of(DieInPlay(face, sides)), sets, sets[:1]
            for dice in range(1, min(seen, count) + 1):
                cases = [(Fraction(dice, seen), self._joined(earlier[dice - 1], shown))]
                cases += [(1 - Fraction(dice, seen), earlier[dice])] if dice < seen else []
                sets.append(mixture(cases, self._budget).reduced())
        return sets[count]

    def of_all(self, dice: Sequence[DieInPlay]) -> Weights[T]:
        total = certain(self.tally.empty)
        for die in dice:
            total = self._joined(total, self.of(die))
        return total

    def _of(self, die: DieInPlay) -> Weights[T]:
        self._budget.spend(4)
        if not self.rules:
            return certain(self.tally.of(die))
        rule, rest = self.rules[0], self._rest
        if rule.kind in CLAMPS:
            return rest.of(die._replace(value=clamped(die.value, rule)))
        if not rule.matches(die.value, die.sides):
            return rest.of(die)
        if rule.kind in REROLLS:
            return self._rerolled(die.sides, bool(die.natural))
        if rule.kind is Kind.COMPOUND:
            grown = self._compounded(die.sides)
            return grown.then(lambda extra: rest.of(die._replace(value=die.value + extra)), self._budget)
        return self._joined(rest.of(die), self._added(die.sides))

    def _reroll(self, sides: int, gives_natural: bool) -> Weights[T]:
        once = self.rules[0].kind is Kind.REROLL_ONCE
        faces = faces_of(sides) if once else self._split(sides)[1]
        return self._rest.of_fresh(faces, sides, gives_natural)

    def _compound(self, sides: int) -> Weights[Value]:
        adding: Tally[Value] = Tally(0, lambda die: die.value, lambda left, right: left + right)
        return DieOdds(self.rules[:1], adding, self._budget)._add(sides)

    def _add(self, sides: int) -> Weights[T]:
        """An explosion's chain, built from its far end. The die that is too unlikely to matter misses."""
        if self.rules[0].kind is Kind.EXPLODE_ONCE:
            return self._rest.of_fresh(faces_of(sides), sides)
        hits, misses = self._split(sides)
        penalty = int(self.rules[0].kind is Kind.PENETRATE)
        hit, miss = (
            self._rest.of_fresh([face - penalty for face in faces], sides) for faces in (hits, misses)
        )
        if not hits or not misses:
            return miss
        again = Fraction(len(hits), len(hits) + len(misses))
        chain = miss
        for _ in range(math.ceil(math.log(CUT_OFF, again)) - 1):
            chain = mixture([(1 - again, miss), (again, self._joined(hit, chain))], self._budget)
        return chain

    def _split(self, sides: int) -> tuple[list[int], list[int]]:
        self._budget.spend(sides)
        return hits_and_misses(self.rules[0], sides)

    def _joined(self, left: Weights[T], right: Weights[T]) -> Weights[T]:
        return left.combine(right, self.tally.join, self._budget, self.tally.steps)
