"""A pool as it stands before any of its dice are thrown, with every count, size and threshold known."""

from dataclasses import dataclass

from bot.dice.modifiers import Rule
from bot.dice.probability.naturals import TermOdds
from bot.dice.results import FATE


@dataclass(frozen=True, slots=True)
class Thrown:
    count: int
    sides: int
    gives_natural: bool
    unique: bool = False
    """Whether they are rerolled until all differ."""


@dataclass(frozen=True, slots=True)
class Subtotal:
    odds: TermOdds


@dataclass(frozen=True, slots=True)
class Together:
    members: tuple["Plan", ...]


@dataclass(frozen=True, slots=True)
class Changed:
    """Each die explodes, is rerolled or is clamped, whatever the others show."""

    pool: "Plan"
    rule: Rule


@dataclass(frozen=True, slots=True)
class Selected:
    """Adjacent keeps and drops."""

    pool: "Plan"
    rules: tuple[Rule, ...]


Plan = Thrown | Subtotal | Together | Changed | Selected


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def hits_and_misses(rule: Rule, sides: int) -> tuple[list[int], list[int]]:
    hits: list[int] = []
    misses: list[int] = []
    for face in faces_of(sides):
        (hits if rule.matches(face, sides) else misses).append(face)
    return hits, misses
