"""Shadowrun, 5th and 6th editions: d6s that hit on 5, and glitch on too many 1s."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count, Flag
from bot.dice.systems.declaration import HITS, ONES, Dice, Faces, Marks, System
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Grade, Outcome, Verdict, by_successes

GLITCH = Verdict("glitch", Grade.MIXED)
CRITICAL_GLITCH = Verdict("critical_glitch", Grade.WORST)


def _added(face: int) -> Marks:
    return {HITS: face >= 5}


def _first(face: int) -> Marks:
    return {**_added(face), ONES: face == 1}


@dataclass(frozen=True)
class Shadowrun(System):
    id = "sr"
    title = "Shadowrun 5e, 6e"
    words = ("sr",)
    syntax = "{word} {pool} {edge}?"
    examples = ("sr6", "sr6!")
    verdicts = (SUCCESS, GLITCH, FAILURE, CRITICAL_GLITCH)
    measure = "hits"

    pool: Annotated[int, Count()]
    edge: Annotated[bool, Flag('"!" | "edge"')] = False

    def notation(self) -> str:
        return f"sr{self.pool}{'!' * self.edge}"

    def dice(self) -> list[Dice]:
        return [Dice(self.pool, 6, marks=_first, added_marks=_added, explodes=(6,) if self.edge else ())]

    def judge(self, faces: Faces) -> Outcome:
        hits = faces[HITS]
        if 2 * faces[ONES] > self.pool:
            return by_successes(GLITCH if hits else CRITICAL_GLITCH, hits, called="hits")
        return by_successes(SUCCESS if hits else FAILURE, hits, called="hits")
