"""The One-Roll Engine: sets of matching d10s, read as width × height."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from bot.dice.systems.arguments import Count
from bot.dice.systems.declaration import Dice, Faces, System
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Note, Outcome


@dataclass(frozen=True)
class OneRollEngine(System):
    id = "ore"
    title = "One-Roll Engine"
    words = ("ore",)
    syntax = "{word} {pool}"
    examples = ("ore6",)
    verdicts = (SUCCESS, FAILURE)
    measure = "width"
    judges_matches_only = True

    pool: Annotated[int, Count()]

    def notation(self) -> str:
        return f"ore{self.pool}"

    def dice(self) -> list[Dice]:
        return [Dice(self.pool, 10)]

    def judge(self, faces: Faces) -> Outcome:
        groups = sorted(((width, height) for height, width in Counter(faces.values()).items()), reverse=True)
        sets = [(width, height) for width, height in groups if width > 1]
        loose = [str(height) for width, height in groups if width == 1]
        notes = [Note("set", f"{width}×{height}") for width, height in sets]
        notes += [Note("loose", " ".join(loose))] if loose else []
        if not sets:
            return Outcome(FAILURE, 0, notes=tuple(notes))
        return Outcome(SUCCESS, sets[0][0], None, tuple(notes), tuple(("", height) for _, height in sets))
