"""The classic World of Darkness: d10s against a difficulty, where each 1 cancels a success."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count, Whole
from bot.dice.systems.declaration import HITS, ONES, Dice, Faces, System
from bot.dice.systems.verdicts import BOTCH, FAILURE, SUCCESS, Outcome, by_successes


@dataclass(frozen=True)
class WorldOfDarkness(System):
    id = "wod"
    title = "World of Darkness"
    words = ("wod",)
    syntax = "{pool} {word} {difficulty}?"
    examples = ("5wod6", "7wod8")
    verdicts = (SUCCESS, FAILURE, BOTCH)
    measure = "successes"

    pool: Annotated[int, Count()]
    difficulty: Annotated[int, Whole(2, 10)] = 6

    def notation(self) -> str:
        return f"{self.pool}wod{self.difficulty}"

    def dice(self) -> list[Dice]:
        return [Dice(self.pool, 10, marks=lambda face: {HITS: face >= self.difficulty, ONES: face == 1})]

    def judge(self, faces: Faces) -> Outcome:
        if faces[HITS] > faces[ONES]:
            return by_successes(SUCCESS, faces[HITS] - faces[ONES])
        return by_successes(BOTCH if faces[ONES] and not faces[HITS] else FAILURE, 0)
