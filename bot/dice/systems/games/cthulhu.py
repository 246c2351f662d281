"""Call of Cthulhu, 7th edition: a percentile roll under a skill."""

from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Named, Whole
from bot.dice.systems.declaration import Dice, Faces, System, optional
from bot.dice.systems.verdicts import CRITICAL, FAILURE, Grade, Outcome, Verdict

EXTREME = Verdict("extreme", Grade.GREAT)
HARD = Verdict("hard", Grade.GOOD)
REGULAR = Verdict("success", Grade.MIXED, "regular")
FUMBLE = Verdict("fumble", Grade.WORST)

_UNITS = "1234567890"
_TENS = tuple(f"{digit}0" for digit in _UNITS)


@dataclass(frozen=True)
class CallOfCthulhu(System):
    id = "coc"
    title = "Call of Cthulhu 7e"
    words = ("coc",)
    syntax = "{word} {skill} PERCENT? ({bonus} {penalty}? | {penalty} {bonus}?)?"
    examples = ("coc 60", "coc 60 b1", "coc 60 p2")
    verdicts = (CRITICAL, EXTREME, HARD, REGULAR, FAILURE, FUMBLE)

    skill: Annotated[int, Whole(1)]
    bonus: Annotated[int, Named('"b" | "bonus"')] = 0
    penalty: Annotated[int, Named('"p" | "penalty"')] = 0

    def notation(self) -> str:
        return f"coc {self.skill}{optional(' b', self.bonus, 0)}{optional(' p', self.penalty, 0)}"

    def dice(self) -> list[Dice]:
        # A bonus die and a penalty die cancel each other.
        tens = 1 + abs(self.bonus - self.penalty)
        return [Dice(tens, 10, "tens", printed=_TENS), Dice(1, 10, "units", printed=_UNITS)]

    def judge(self, faces: Faces) -> Outcome:
        [units] = faces.values("units")
        results = [(tens % 10 * 10 + units % 10 or 100, tens) for tens in faces.values("tens")]
        total, tens = min(results) if self.bonus > self.penalty else max(results)
        return Outcome(self._verdict(total), total, decisive=(("tens", tens), ("units", units)))

    def _verdict(self, total: int) -> Verdict:
        if total == 1:
            return CRITICAL
        if total >= (96 if self.skill < 50 else 100):
            return FUMBLE
        if total <= self.skill // 5:
            return EXTREME
        if total <= self.skill // 2:
            return HARD
        return REGULAR if total <= self.skill else FAILURE
