"""What a game makes of its dice, as values. The words for them are in the `systems` catalogue."""

from enum import IntEnum, auto
from typing import NamedTuple


class Grade(IntEnum):
    """How good a verdict is. It gives the verdict its colour, so no two in one game share a grade."""

    WORST = auto()
    BAD = auto()
    MIXED = auto()
    GOOD = auto()
    GREAT = auto()
    BEST = auto()

    @property
    def passes(self) -> bool:
        return self >= Grade.MIXED


class Verdict(NamedTuple):
    code: str
    """What `Result.verdict` gives."""
    grade: Grade
    own_name: str = ""
    """Where this game's players have other words for it than the code's usual ones."""

    @property
    def name(self) -> str:
        return self.own_name or self.code


CRITICAL = Verdict("critical", Grade.BEST)
SUCCESS = Verdict("success", Grade.GOOD)
FULL_SUCCESS = Verdict("success", Grade.GOOD, "full_success")
PARTIAL = Verdict("partial", Grade.MIXED)
FAILURE = Verdict("failure", Grade.BAD)
BOTCH = Verdict("botch", Grade.WORST)


class Note(NamedTuple):
    """Something that the table reads out beside the verdict: `2 raises`, `a match`."""

    name: str
    value: int | str | None = None


class Outcome(NamedTuple):
    verdict: Verdict | None
    total: int
    """The number that the table would read out."""
    successes: int | None = None
    notes: tuple[Note, ...] = ()
    """All that is said after the verdict. With none, the total is."""
    decisive: tuple[tuple[str, int], ...] = ()
    """The name and value of the dice to show in bold, besides those marked as hits."""


def counted(**counts: int) -> tuple[Note, ...]:
    """A note for each count above zero."""
    return tuple(Note(name, count) for name, count in counts.items() if count > 0)


def by_successes(verdict: Verdict, successes: int, *notes: Note, called: str = "successes") -> Outcome:
    return Outcome(verdict, successes, successes, (Note(called, successes), *notes))
