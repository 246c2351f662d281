"""The result tree: what the dice showed, and how the total came from them."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bot.dice.syntax import Value
from bot.dice.systems.declaration import Dice
from bot.dice.systems.verdicts import Outcome

FATE = 0
"""The `sides` of a Fate die, whose faces are -1, 0 and 1."""
_SMALLEST_MARKED_DIE = 6
_CRITICAL_MARGIN = 10


class Degree(StrEnum):
    CRITICAL_FAILURE = auto()
    FAILURE = auto()
    SUCCESS = auto()
    CRITICAL_SUCCESS = auto()


class Attack(StrEnum):
    MISS = auto()
    HIT = auto()
    CRITICAL_HIT = auto()


class Die(NamedTuple):
    """One member of a pool: a real die, or a group's subtotal acting as one."""

    sides: int
    face: Value
    """As it fell."""
    value: Value
    """After clamping, compounding and penetration."""
    dropped: bool = False
    """By a keep or drop, or because it was rerolled."""
    extra: bool = False
    """Added by an explosion."""
    score: int = 0
    """In a count: 1 for a success, 2 for a double one, -1 for a failure."""
    marked_critical: bool | None = None
    marked_fumble: bool | None = None
    subtotal: "Term | None" = None

    # `_replace` would do for these two, at three times the cost, and they are the roller's inner loop.
    def discarded(self) -> "Die":
        return Die(self.sides, self.face, self.value, True, *self[4:])

    def worth(self, value: Value) -> "Die":
        return Die(self.sides, self.face, value, *self[3:])

    @property
    def critical(self) -> bool:
        if self.marked_critical is not None:
            return self.marked_critical
        return self.sides >= _SMALLEST_MARKED_DIE and self.face == self.sides

    @property
    def fumble(self) -> bool:
        if self.marked_fumble is not None:
            return self.marked_fumble
        return self.sides >= _SMALLEST_MARKED_DIE and self.face == 1


class Pool(NamedTuple):
    value: Value
    notation: str
    dice: tuple[Die, ...]
    counted: bool = False


class Formula(NamedTuple):
    """Anything but a pool: a number, or terms with the signs, names and brackets between them."""

    value: Value
    notation: str
    parts: tuple["str | Term", ...]


Term = Pool | Formula


class SystemResult(NamedTuple):
    """What a game system made of its dice."""

    outcome: Outcome
    pools: tuple[tuple[Dice, tuple[Die, ...]], ...]
    """Each kind of die, as declared and as they fell. A die's score says only how to show it."""
    pushed: bool


class Result(NamedTuple):
    term: Term
    difficulty: Term | None = None
    """What followed `vs` or `ac`."""
    attack: bool = False
    system: SystemResult | None = None

    @property
    def total(self) -> Value:
        return self.term.value

    @property
    def expression(self) -> str:
        """How the text was read, with computed counts, sizes and thresholds filled in."""
        notation = self.term.notation
        return f"{notation} {self.versus} {self.difficulty.notation}" if self.difficulty else notation

    @property
    def versus(self) -> str:
        """The word before the difficulty."""
        return "ac" if self.attack else "vs"

    @property
    def successes(self) -> int | None:
        return self.system.outcome.successes if self.system else self._scored(1)

    @property
    def failures(self) -> int | None:
        return self._scored(-1)

    @property
    def is_bare_count(self) -> bool:
        """Whether the total is just successes less failures, with no arithmetic on them."""
        term: str | Term = self.term
        while isinstance(term, Formula) and term.parts[0] in ("{", "("):
            term = term.parts[1]
        return isinstance(term, Pool) and term.counted

    @property
    def natural(self) -> int | None:
        """In a check, the face of the d20, if exactly one was kept."""
        return int(die.face) if self.difficulty and (die := self.lone_d20) else None

    @property
    def lone_d20(self) -> Die | None:
        """The d20, if exactly one was kept, leaving aside those that explosions added."""
        dice = (die for pool in kept_pools(self.term) for die in pool.dice)
        kept = [die for die in dice if die.sides == 20 and not die.dropped and not die.extra]
        return kept[0] if len(kept) == 1 else None

    @property
    def verdict(self) -> str | None:
        """How an attack or a game system's roll came out."""
        if self.system:
            verdict = self.system.outcome.verdict
            return verdict.code if verdict else None
        if self.difficulty is None or not self.attack:
            return None
        return attack_of(self.total, self.difficulty.value, self.natural)

    @property
    def degree(self) -> Degree | None:
        if self.difficulty is None or self.attack:
            return None
        return degree_of(self.total, self.difficulty.value, self.natural)

    def _scored(self, sign: int) -> int | None:
        counts = [pool for pool in kept_pools(self.term) if pool.counted]
        return sum(max(sign * die.score, 0) for pool in counts for die in pool.dice) if counts else None


def degree_of(total: Value, difficulty: Value, natural: int | None) -> Degree:
    margin = total - difficulty
    step = (margin > -_CRITICAL_MARGIN) + (margin >= 0) + (margin >= _CRITICAL_MARGIN)
    step += (natural == 20) - (natural == 1)
    degrees = list(Degree)
    return degrees[min(max(step, 0), len(degrees) - 1)]


def attack_of(total: Value, armour: Value, natural: int | None) -> Attack:
    if natural == 20:
        return Attack.CRITICAL_HIT
    return Attack.HIT if natural != 1 and total >= armour else Attack.MISS


def kept_pools(term: Term) -> Iterator[Pool]:
    """Every pool that bears on the term's value, in written order."""
    waiting: list[str | Term] = [term]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Formula):
            waiting += reversed(part.parts)
        elif isinstance(part, Pool):
            yield part
            waiting += [die.subtotal for die in reversed(part.dice) if die.subtotal and not die.dropped]
