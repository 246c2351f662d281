"""Chronicles of Darkness: d10s that succeed on 8, and roll again on 10."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count, Flag, Whole
from bot.dice.systems.declaration import HITS, ONES, Dice, Faces, Marks, System, optional
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Grade, Outcome, Verdict, by_successes

EXCEPTIONAL = Verdict("exceptional", Grade.BEST)
DRAMATIC_FAILURE = Verdict("dramatic_failure", Grade.WORST)


def _plain(face: int) -> Marks:
    return {HITS: face >= 8}


def _chance(face: int) -> Marks:
    return {HITS: face == 10, ONES: face == 1}


@dataclass(frozen=True)
class ChroniclesOfDarkness(System):
    id = "cod"
    title = "Chronicles of Darkness"
    words = ("cod",)
    syntax = "{pool} {word} ({again} {rote}? | {rote} {again}?)?"
    examples = ("4cod", "4cod9", "4codr", "0cod")
    verdicts = (EXCEPTIONAL, SUCCESS, FAILURE, DRAMATIC_FAILURE)
    measure = "successes"

    pool: Annotated[int, Count(0)]
    again: Annotated[int, Whole(8, 10)] = 10
    rote: Annotated[bool, Flag('"r" | "rote"')] = False

    def notation(self) -> str:
        return f"{self.pool}cod{optional('', self.again, 10)}{'r' * self.rote}"

    def dice(self) -> list[Dice]:
        if not self.pool:
            # A chance die never rolls again, and rote does not undo its dramatic failure.
            return [Dice(1, 10, "chance", _chance, rerolls=range(2, 10) if self.rote else ())]
        misses = range(1, 8) if self.rote else ()
        return [Dice(self.pool, 10, marks=_plain, explodes=range(self.again, 11), rerolls=misses)]

    def judge(self, faces: Faces) -> Outcome:
        successes = faces[HITS]
        if not successes:
            return by_successes(DRAMATIC_FAILURE if faces[ONES] else FAILURE, 0)
        return by_successes(EXCEPTIONAL if successes >= 5 else SUCCESS, successes)
