"""Daggerheart: the Duality Dice, a d12 of Hope and a d12 of Fear."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Advantage, Modifier, Whole
from bot.dice.systems.declaration import Dice, Faces, System, optional, signed
from bot.dice.systems.verdicts import CRITICAL, Grade, Outcome, Verdict

# With no difficulty, then on a success, then on a failure.
HOPE = (
    Verdict("hope", Grade.GOOD),
    Verdict("hope", Grade.GOOD, "success_with_hope"),
    Verdict("hope", Grade.BAD, "failure_with_hope"),
)
FEAR = (
    Verdict("fear", Grade.MIXED),
    Verdict("fear", Grade.MIXED, "success_with_fear"),
    Verdict("fear", Grade.WORST, "failure_with_fear"),
)


@dataclass(frozen=True)
class Daggerheart(System):
    id = "dheart"
    title = "Daggerheart"
    words = ("dheart",)
    syntax = "{word} {modifier}? ({advantage} (VS {difficulty})? | VS {difficulty} {advantage}?)?"
    examples = ("dheart+2", "dheart+2 adv", "dheart+2 vs 14")
    verdicts = (CRITICAL, HOPE[0], FEAR[0], HOPE[1], FEAR[1], HOPE[2], FEAR[2])

    modifier: Modifier = 0
    advantage: Advantage = 0
    difficulty: Annotated[int | None, Whole(1)] = None

    def notation(self) -> str:
        advantage = {1: " adv", 0: "", -1: " dis"}[self.advantage]
        return f"dheart{signed(self.modifier)}{advantage}{optional(' vs ', self.difficulty)}"

    def dice(self) -> list[Dice]:
        extra = Dice(abs(self.advantage), 6, "advantage" if self.advantage > 0 else "disadvantage")
        return [Dice(1, 12, "hope"), Dice(1, 12, "fear"), extra]

    def judge(self, faces: Faces) -> Outcome:
        [hope], [fear] = faces.values("hope"), faces.values("fear")
        extra = sum(faces.values("advantage")) - sum(faces.values("disadvantage"))
        total = hope + fear + extra + self.modifier
        higher = (("hope", max(hope, fear)), ("fear", max(hope, fear)))
        if hope == fear:
            return Outcome(CRITICAL, total, decisive=higher)
        unjudged, success, failure = HOPE if hope > fear else FEAR
        if self.difficulty is None:
            return Outcome(unjudged, total, decisive=higher)
        return Outcome(success if total >= self.difficulty else failure, total, decisive=higher)
