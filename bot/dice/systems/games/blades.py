"""Blades in the Dark and the games forged in it: the highest of a few d6s."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count
from bot.dice.systems.declaration import Dice, Faces, System
from bot.dice.systems.verdicts import CRITICAL, FAILURE, FULL_SUCCESS, PARTIAL, Outcome


@dataclass(frozen=True)
class BladesInTheDark(System):
    id = "fitd"
    title = "Blades in the Dark"
    words = ("fitd",)
    syntax = "{word} {pool}"
    examples = ("fitd3", "fitd0")
    verdicts = (CRITICAL, FULL_SUCCESS, PARTIAL, FAILURE)

    pool: Annotated[int, Count(0)]

    def notation(self) -> str:
        return f"fitd{self.pool}"

    def dice(self) -> list[Dice]:
        return [Dice(self.pool or 2, 6)]

    def judge(self, faces: Faces) -> Outcome:
        values = faces.values()
        total = max(values) if self.pool else min(values)
        if total < 6:
            verdict = PARTIAL if total >= 4 else FAILURE
        else:
            verdict = CRITICAL if self.pool and values.count(6) > 1 else FULL_SUCCESS
        return Outcome(verdict, total, decisive=(("", total),))
