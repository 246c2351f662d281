"""Vampire: The Masquerade, 5th edition: a pool of d10s, some of them Hunger dice."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count, Whole
from bot.dice.systems.declaration import HITS, ONES, Dice, Faces, Marks, System, optional
from bot.dice.systems.verdicts import (
    FAILURE,
    SUCCESS,
    Grade,
    Outcome,
    Verdict,
    by_successes,
    counted,
)

CRITICAL = Verdict("critical", Grade.BEST, "critical_win")
MESSY_CRITICAL = Verdict("messy_critical", Grade.GREAT)
BESTIAL_FAILURE = Verdict("bestial_failure", Grade.WORST)


def _plain(face: int) -> Marks:
    return {HITS: face >= 6, "tens": face == 10}


def _hungry(face: int) -> Marks:
    return {**_plain(face), "hungry_tens": face == 10, ONES: face == 1}


@dataclass(frozen=True)
class Vampire(System):
    id = "vtm"
    title = "Vampire V5"
    words = ("vtm", "v5")
    syntax = '{word} {pool} (("h" | "hunger")? {hunger})? (VS {difficulty})?'
    examples = ("vtm7h2", "vtm7h2 vs 4", "v5 7 2")
    verdicts = (CRITICAL, MESSY_CRITICAL, SUCCESS, FAILURE, BESTIAL_FAILURE)
    measure = "successes"

    pool: Annotated[int, Count()]
    hunger: Annotated[int, Whole(0, 5)] = 0
    difficulty: Annotated[int | None, Whole(1)] = None

    def notation(self) -> str:
        return f"vtm{self.pool}{optional('h', self.hunger, 0)}{optional(' vs ', self.difficulty)}"

    def dice(self) -> list[Dice]:
        # Hunger dice replace others, so a pool smaller than the Hunger is all Hunger dice.
        hungry = min(self.hunger, self.pool)
        return [Dice(self.pool - hungry, 10, marks=_plain), Dice(hungry, 10, "hunger", _hungry)]

    def judge(self, faces: Faces) -> Outcome:
        pairs = faces["tens"] // 2
        successes = faces[HITS] + 2 * pairs
        if successes < (self.difficulty or 1):
            return by_successes(BESTIAL_FAILURE if faces[ONES] else FAILURE, successes)
        critical = MESSY_CRITICAL if faces["hungry_tens"] else CRITICAL
        margin = counted(margin=successes - self.difficulty) if self.difficulty else ()
        return by_successes(critical if pairs else SUCCESS, successes, *margin)
