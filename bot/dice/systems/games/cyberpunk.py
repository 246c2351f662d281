"""Cyberpunk Red: a d10 that a 10 raises and a 1 lowers, by one more d10."""

from dataclasses import dataclass

from bot.dice.systems.arguments import Modifier
from bot.dice.systems.declaration import Dice, Faces, System, signed
from bot.dice.systems.verdicts import Note, Outcome


@dataclass(frozen=True)
class CyberpunkRed(System):
    id = "cpr"
    title = "Cyberpunk Red"
    words = ("cpr",)
    syntax = "{word} {modifier}?"
    examples = ("cpr+12",)
    verdicts = ()

    modifier: Modifier = 0

    def notation(self) -> str:
        return f"cpr{signed(self.modifier)}"

    def dice(self) -> list[Dice]:
        return [Dice(1, 10, explodes=(1, 10), explodes_once=True)]

    def judge(self, faces: Faces) -> Outcome:
        [(first, *second)] = faces.chains()
        change = sum(second) * (-1 if first == 1 else 1)
        notes = (Note("critical_up" if change > 0 else "critical_down", signed(change)),) if second else ()
        return Outcome(None, first + change + self.modifier, notes=notes)
