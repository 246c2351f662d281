"""Checks, attacks and game systems all end in a verdict, and the odds treat the three alike."""

from typing import NamedTuple

from bot.dice.results import Attack, Degree, Result
from bot.dice.syntax import GameRoll, Roll, Value
from bot.dice.systems.declaration import System
from bot.dice.systems.verdicts import Grade, Outcome, Verdict

DEGREES = {
    Degree.CRITICAL_SUCCESS: Verdict(Degree.CRITICAL_SUCCESS, Grade.BEST, "critical"),
    Degree.SUCCESS: Verdict(Degree.SUCCESS, Grade.GOOD),
    Degree.FAILURE: Verdict(Degree.FAILURE, Grade.BAD),
    Degree.CRITICAL_FAILURE: Verdict(Degree.CRITICAL_FAILURE, Grade.WORST),
}
ATTACKS = {
    Attack.CRITICAL_HIT: Verdict(Attack.CRITICAL_HIT, Grade.BEST),
    Attack.HIT: Verdict(Attack.HIT, Grade.GOOD),
    Attack.MISS: Verdict(Attack.MISS, Grade.BAD),
}


class Judged(NamedTuple):
    """As much of a result as the odds tell of."""

    total: Value
    verdict: Verdict | None = None
    notes: tuple[str, ...] = ()


def verdicts_of(roll: Roll) -> tuple[Verdict, ...]:
    """All that it is judged by, best first. Empty for a plain roll."""
    if isinstance(roll.tree, GameRoll):
        return roll.tree.system.verdicts
    return tuple((ATTACKS if roll.attack else DEGREES).values()) if roll.difficulty else ()


def judged_outcome(outcome: Outcome, system: System) -> Judged:
    notes = tuple(note.name for note in outcome.notes if note.name in system.notes_with_odds)
    return Judged(outcome.total, outcome.verdict, notes)


def judged_result(result: Result, roll: Roll) -> Judged:
    if result.system and isinstance(roll.tree, GameRoll):
        return judged_outcome(result.system.outcome, roll.tree.system)
    return Judged(result.total, verdict_of(result))


def verdict_of(result: Result) -> Verdict | None:
    if result.system:
        return result.system.outcome.verdict
    if attack := result.verdict:
        return ATTACKS[Attack(attack)]
    return DEGREES[degree] if (degree := result.degree) else None
