"""Bounds the chance that a roll needs more dice than it may have, which exact odds take no account of.

By Chernoff, P(draws > limit) <= E[z^draws] / z^(limit + 1) for any z > 1. Keeps and drops are left out:
a dropped die draws no more, so that can only raise the bound. So does counting rerolls as dice, which
covers their limits too.
"""

import math
from collections.abc import Sequence
from functools import cache

from bot.dice.limits import MAX_DICE
from bot.dice.modifiers import Rule
from bot.dice.probability.budget import NEGLIGIBLE, Budget
from bot.dice.probability.one_die import clamped
from bot.dice.probability.plans import (
    Changed,
    Plan,
    Selected,
    Subtotal,
    Thrown,
    Together,
    faces_of,
    hits_and_misses,
)
from bot.dice.syntax import CLAMPS, EXPLOSIONS, Kind, Value

_BASES = (1e12, 20, 4, 2.5, 1.8, 1.4)


def may_overflow(pools: Sequence[Sequence[Plan]], budget: Budget) -> bool:
    """`pools` has, for each pool of the roll, the plans that it may follow."""
    for base in _BASES:
        worst = (max((_log_growth(plan, (), base, budget) for plan in plans), default=0) for plans in pools)
        if sum(worst) - (MAX_DICE + 1) * math.log(base) < math.log(NEGLIGIBLE):
            return False
    return True


def _log_growth(plan: Plan, rules: tuple[Rule, ...], base: float, budget: Budget) -> float:
    match plan:
        case Subtotal() | Thrown(count=0):
            return 0
        case Thrown():
            return plan.count * math.log(_growth(plan.sides, rules, base, budget))
        case Together():
            return sum(_log_growth(member, rules, base, budget) for member in plan.members)
        case Changed():
            return _log_growth(plan.pool, (plan.rule, *rules), base, budget)
        case Selected():
            return _log_growth(plan.pool, rules, base, budget)


def _growth(sides: int, rules: Sequence[Rule], base: float, budget: Budget) -> float:
    """E[base^draws] for one die, with its rerolls and the dice that it adds."""
    if all(rule.kind in CLAMPS for rule in rules):
        return base
    faces = faces_of(sides)
    budget.spend(3 * len(faces) * len(rules))

    def drawn(values: Sequence[int], stage: int, penalty: int = 0) -> float:
        return base * sum(onward(value - penalty, stage) for value in values) / len(faces)

    @cache
    def redrawn(stage: int) -> float:
        rule = rules[stage]
        if rule.kind in (Kind.REROLL_ONCE, Kind.EXPLODE_ONCE):
            return drawn(faces, stage + 1)
        hits, misses = hits_and_misses(rule, sides)
        if not misses:
            return 1  # Refused as endless before it draws.
        penalty = int(rule.kind is Kind.PENETRATE)
        hits_stay = rule.kind in (Kind.EXPLODE, Kind.PENETRATE)
        again = drawn(hits, stage + 1 if hits_stay else len(rules), penalty)
        last = drawn(misses, len(rules) if rule.kind is Kind.COMPOUND else stage + 1, penalty)
        return last / (1 - again) if again < 1 else math.inf

    @cache
    def onward(value: Value | None, stage: int) -> float:
        """None stands for a compounded value, which may be anything."""
        if stage == len(rules):
            return 1
        rule = rules[stage]
        if rule.kind in CLAMPS:
            return onward(None if value is None else clamped(value, rule), stage + 1)
        untouched = onward(value, stage + 1)
        if value is not None and not rule.matches(value, sides):
            return untouched
        if rule.kind is Kind.COMPOUND:
            return redrawn(stage) * onward(None, stage + 1)
        if rule.kind in EXPLOSIONS:
            return redrawn(stage) * untouched
        # A die that was dropped instead draws nothing, and each of these factors is at least 1.
        return max(redrawn(stage), untouched if value is None else 1)

    return drawn(faces, 0)
