"""Exalted: d10s that succeed on 7, with 10s counted twice."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count, Whole
from bot.dice.systems.declaration import HITS, Dice, Faces, Marks, System, optional
from bot.dice.systems.verdicts import BOTCH, FAILURE, SUCCESS, Outcome, by_successes


@dataclass(frozen=True)
class Exalted(System):
    id = "ex"
    title = "Exalted"
    words = ("ex",)
    syntax = '{word} {pool} ("t" {target})?'
    examples = ("ex5", "ex5t8")
    verdicts = (SUCCESS, FAILURE, BOTCH)
    measure = "successes"

    pool: Annotated[int, Count()]
    target: Annotated[int, Whole(2, 10)] = 7

    def notation(self) -> str:
        return f"ex{self.pool}{optional('t', self.target, 7)}"

    def dice(self) -> list[Dice]:
        return [Dice(self.pool, 10, marks=self._marks)]

    def judge(self, faces: Faces) -> Outcome:
        if faces[HITS]:
            return by_successes(SUCCESS, faces[HITS])
        return by_successes(BOTCH if faces["botches"] else FAILURE, 0)

    def _marks(self, face: int) -> Marks:
        # A 1 cancels nothing, so it is not underlined.
        return {HITS: (face >= self.target) + (face == 10), "botches": face == 1}
