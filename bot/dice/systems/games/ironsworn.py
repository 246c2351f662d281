"""Ironsworn and Starforged: an action die against two challenge dice."""

from dataclasses import dataclass

from bot.dice.systems.arguments import Modifier
from bot.dice.systems.declaration import Dice, Faces, System, signed
from bot.dice.systems.verdicts import Grade, Note, Outcome, Verdict

STRONG_HIT = Verdict("strong_hit", Grade.GOOD)
WEAK_HIT = Verdict("weak_hit", Grade.MIXED)
MISS = Verdict("miss", Grade.BAD)


@dataclass(frozen=True)
class Ironsworn(System):
    id = "iron"
    title = "Ironsworn"
    words = ("iron",)
    syntax = "{word} {modifier}?"
    examples = ("iron+2",)
    verdicts = (STRONG_HIT, WEAK_HIT, MISS)
    notes_with_odds = ("match",)

    modifier: Modifier = 0

    def notation(self) -> str:
        return f"iron{signed(self.modifier)}"

    def dice(self) -> list[Dice]:
        return [Dice(1, 6, "action"), Dice(2, 10, "challenge")]

    def judge(self, faces: Faces) -> Outcome:
        [action], (low, high) = faces.values("action"), faces.values("challenge")
        total = min(action + self.modifier, 10)
        beaten = tuple(("challenge", die) for die in (low, high) if total > die)
        notes = (Note("total", total), Note("match")) if low == high else ()
        return Outcome((MISS, WEAK_HIT, STRONG_HIT)[len(beaten)], total, notes=notes, decisive=beaten)
