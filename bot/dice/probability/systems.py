"""The odds of a game system: every tally that its dice can come to, judged by the system itself."""

import operator
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, takewhile

from bot.dice.limits import MAX_DICE
from bot.dice.probability.budget import CUT_OFF, NEGLIGIBLE, Budget, TooCostlyError
from bot.dice.probability.judged import Judged, judged_outcome
from bot.dice.probability.sums import total_of
from bot.dice.probability.weights import Weights, certain
from bot.dice.syntax import Value
from bot.dice.systems.declaration import Chain, Dice, Faces, System

_Counts = tuple[int, ...]
"""A tally as a row of numbers, one for each key that any of the roll's dice can give."""
_JUDGING_STEPS = 12


def system_odds(system: System, budget: Budget) -> Weights[Judged]:
    """Raises `TooCostlyError` rather than take long."""
    pools = [(dice, _chains(dice)) for dice in system.dice() if dice.count]
    if _may_run_out(pools, budget):
        raise TooCostlyError
    keys = list(
        dict.fromkeys(key for dice, chains in pools for each in chains.of for key in dice.tally(each))
    )

    def as_counts(dice: Dice) -> Callable[[Chain], _Counts]:
        return lambda chain: tuple(dice.tally(chain).get(key, 0) for key in keys)

    def add(left: _Counts, right: _Counts) -> _Counts:
        counts = map(operator.add, left, right)
        return tuple(sorted(counts) if system.judges_matches_only else counts)

    def judge(counts: _Counts) -> Judged:
        tally = {key: count for key, count in zip(keys, counts, strict=True) if count}
        return judged_outcome(system.judge(Faces(tally)), system)

    tallies: Weights[_Counts] = certain((0,) * len(keys))
    for dice, chains in pools:
        die = chains.map(as_counts(dice), budget, len(keys))
        for _ in range(dice.count):
            tallies = tallies.combine(die, add, budget, steps=0.7 + len(keys) / 16)
            if dice.explodes and dice.count > 1:
                tallies = _without_rarest(tallies, budget)
    return tallies.map(judge, budget, _JUDGING_STEPS + len(keys) / 10)


def _chains(dice: Dice) -> Weights[Chain]:
    """How one die can fall. One chain stands for all that are as long and have the same tally."""
    ended: Counter[Chain] = Counter()
    going: Counter[Chain] = Counter({(): 1})
    first_alike: dict[object, Chain] = {}
    whole = 1
    while going.total() > CUT_OFF * whole:
        whole *= dice.sides
        ended = Counter({chain: weight * dice.sides for chain, weight in ended.items()})
        shorter, going = going, Counter()
        for begun, weight in shorter.items():
            for face in range(1, dice.sides + 1):
                chain = (*begun, face)
                goes_on = dice.goes_on(chain)
                likeness = (len(dice.standing(chain)), goes_on, frozenset(dice.tally(chain).items()))
                (going if goes_on else ended)[first_alike.setdefault(likeness, chain)] += weight
    return Weights(dict(ended + going), whole)


def _may_run_out(pools: list[tuple[Dice, Weights[Chain]]], budget: Budget) -> bool:
    """Whether the chance of passing the limit on dice is more than negligible."""

    def lengths(dice: Dice, chains: Weights[Chain]) -> Weights[Value]:
        return chains.map(lambda chain: len(dice.standing(chain)), budget)

    used = total_of([part for dice, chains in pools for part in [lengths(dice, chains)] * dice.count], budget)
    return sum(weight for count, weight in used.of.items() if count > MAX_DICE) / used.whole > NEGLIGIBLE


def _without_rarest(tallies: Weights[_Counts], budget: Budget) -> Weights[_Counts]:
    """Most tallies of an exploding pool need several long chains at once, and together are negligible."""
    budget.spend(len(tallies))
    ranked = sorted(tallies.of.items(), key=operator.itemgetter(1))
    sums = accumulate(weight for _, weight in ranked)
    rare = len(list(takewhile(lambda weight: weight / tallies.whole < CUT_OFF, sums)))
    kept = dict(ranked[rare:])
    return Weights(kept, sum(kept.values()))
