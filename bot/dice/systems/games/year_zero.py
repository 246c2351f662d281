"""The Year Zero Engine: d6s that succeed on 6, and may be pushed at a price."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count
from bot.dice.systems.declaration import HITS, ONES, Dice, Faces, Marks, System
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Outcome, by_successes, counted


def _skill(face: int) -> Marks:
    return {HITS: face == 6}


def _base(face: int) -> Marks:
    return {**_skill(face), ONES: face == 1}


def _gear(face: int) -> Marks:
    return {**_base(face), "gear_ones": face == 1}


@dataclass(frozen=True)
class YearZero(System):
    id = "yz"
    title = "Year Zero Engine"
    words = ("yz",)
    syntax = "{base} {word} | {word} {base} ({skill} {gear}?)?"
    examples = ("6yz", "yz 3 2 1")
    verdicts = (SUCCESS, FAILURE)
    measure = "successes"

    base: Annotated[int, Count(0)]
    skill: Annotated[int, Count(0)] = 0
    gear: Annotated[int, Count(0)] = 0

    def notation(self) -> str:
        return f"yz {self.base} {self.skill} {self.gear}" if self.skill or self.gear else f"{self.base}yz"

    def dice(self) -> list[Dice]:
        return [
            Dice(self.base, 6, "base" if self.skill or self.gear else "", _base, stays=(6, 1)),
            Dice(self.skill, 6, "skill", _skill, stays=(6,)),
            Dice(self.gear, 6, "gear", _gear, stays=(6, 1)),
        ]

    def judge(self, faces: Faces) -> Outcome:
        return by_successes(SUCCESS if faces[HITS] else FAILURE, faces[HITS])

    def judge_pushed(self, faces: Faces) -> Outcome:
        outcome = self.judge(faces)
        damage = counted(damage=faces[ONES] - faces["gear_ones"], gear_damage=faces["gear_ones"])
        return outcome._replace(notes=outcome.notes + damage)
