"""Genesys and Star Wars: coloured dice whose symbols cancel each other."""

from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from bot.dice.systems.arguments import Letters
from bot.dice.systems.declaration import Dice, Faces, Marks, System
from bot.dice.systems.verdicts import FAILURE, SUCCESS, Grade, Outcome, Verdict, counted

# Force dice alone have no success to show, and no table would call their roll a failure.
FORCE = Verdict("failure", Grade.MIXED, "force")

# Success, Advantage, Failure, Threat, Dark and Light; + is a Triumph, ! a Despair and - a blank.
_DICE = {
    "b": ("blue", "- - S SA AA A"),
    "k": ("black", "- - F F T T"),
    "g": ("green", "- S S SS A A SA AA"),
    "p": ("purple", "- F FF T T T TT FT"),
    "y": ("yellow", "- S S SS SS A SA SA SA AA AA +"),
    "r": ("red", "- F F FF FF T T FT FT TT TT !"),
    "w": ("white", "D D D D D D DD L L LL LL LL"),
}
# The catalogues put the same signs before the words for them.
_SIGNS = str.maketrans("SAFTDL+!-", "★▲✕▼🌑🌕🏆💀–")


def _dice(letter: str, count: int) -> Dice:
    colour, faces = _DICE[letter][0], _DICE[letter][1].split()

    def marks(face: int) -> Marks:
        shown = faces[face - 1].count
        return {
            "successes": shown("S") + shown("+") - shown("F") - shown("!"),
            "advantages": shown("A") - shown("T"),
            **{symbol: shown(symbol) for symbol in "+!LD"},
        }

    return Dice(count, len(faces), colour, marks, printed=[face.translate(_SIGNS) for face in faces])


@dataclass(frozen=True)
class Genesys(System):
    id = "gen"
    title = "Genesys, Star Wars"
    words = ("gen",)
    syntax = "{word} {colours}"
    examples = ("gen ggypp", "gen 2y1g2p1k")
    verdicts = (SUCCESS, FORCE, FAILURE)
    measure = "successes"
    notes_with_odds = ("advantages", "threats", "triumphs", "despairs", "light", "dark")

    colours: Annotated[str, Letters("".join(_DICE))]

    def notation(self) -> str:
        return f"gen {self.colours}"

    def dice(self) -> list[Dice]:
        return [_dice(letter, len(list(run))) for letter, run in groupby(self.colours)]

    def judge(self, faces: Faces) -> Outcome:
        net, advantages = faces["successes"], faces["advantages"]
        notes = counted(net_successes=net, net_failures=-net, advantages=advantages, threats=-advantages)
        notes += counted(triumphs=faces["+"], despairs=faces["!"], light=faces["L"], dark=faces["D"])
        failure = FORCE if set(self.colours) == {"w"} else FAILURE
        return Outcome(SUCCESS if net > 0 else failure, max(net, 0), max(net, 0), notes)
