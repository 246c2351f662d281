"""Games Powered by the Apocalypse: 2d6 and a stat."""

from dataclasses import dataclass

from bot.dice.systems.arguments import Modifier
from bot.dice.systems.declaration import Dice, Faces, System, signed
from bot.dice.systems.verdicts import FULL_SUCCESS, PARTIAL, Grade, Outcome, Verdict

MISS = Verdict("failure", Grade.BAD, "miss")


@dataclass(frozen=True)
class PoweredByTheApocalypse(System):
    id = "pbta"
    title = "Powered by the Apocalypse"
    words = ("pbta",)
    syntax = "{word} {modifier}?"
    examples = ("pbta+1", "pbta-1")
    verdicts = (FULL_SUCCESS, PARTIAL, MISS)

    modifier: Modifier = 0

    def notation(self) -> str:
        return f"pbta{signed(self.modifier)}"

    def dice(self) -> list[Dice]:
        return [Dice(2, 6)]

    def judge(self, faces: Faces) -> Outcome:
        total = sum(faces.values()) + self.modifier
        return Outcome(FULL_SUCCESS if total >= 10 else PARTIAL if total >= 7 else MISS, total)
