"""Savage Worlds: the higher of a trait die and a Wild Die, both exploding."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Modifier, Whole
from bot.dice.systems.declaration import Dice, Faces, System, optional, signed
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Grade, Note, Outcome, Verdict, counted

RAISE = Verdict("raise", Grade.BEST)
CRITICAL_FAILURE = Verdict("critical_failure", Grade.WORST)


@dataclass(frozen=True)
class SavageWorlds(System):
    id = "sw"
    title = "Savage Worlds"
    words = ("sw",)
    syntax = "{word} {trait} {modifier}? (VS {target})?"
    examples = ("sw8", "sw8+1", "sw8 vs 6")
    verdicts = (RAISE, SUCCESS, FAILURE, CRITICAL_FAILURE)

    trait: Annotated[int, Whole(4, 12, step=2)]
    modifier: Modifier = 0
    target: Annotated[int, Whole(1)] = 4

    def notation(self) -> str:
        return f"sw{self.trait}{signed(self.modifier)}{optional(' vs ', self.target, 4)}"

    def dice(self) -> list[Dice]:
        return [Dice(1, self.trait, "trait", explodes=(self.trait,)), Dice(1, 6, "wild", explodes=(6,))]

    def judge(self, faces: Faces) -> Outcome:
        [trait], [wild] = faces.values("trait"), faces.values("wild")
        higher = (("trait", trait) if trait >= wild else ("wild", wild),)
        total = max(trait, wild) + self.modifier
        if trait == wild == 1:
            return Outcome(CRITICAL_FAILURE, total, 0)
        if total < self.target:
            return Outcome(FAILURE, total, 0, decisive=higher)
        raises = (total - self.target) // 4
        notes = (Note("total", total), *counted(raises=raises))
        return Outcome(RAISE if raises else SUCCESS, total, 1 + raises, notes, higher)
