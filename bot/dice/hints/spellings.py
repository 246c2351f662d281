"""Other rollers' spellings and their exact equivalents here. What has none is left out, and so is refused.

The same letters mean different things to different rollers: `r1` rerolls once in Foundry and for ever in
Roll20, and `e6` explodes once in Dice Maiden and for ever in Avrae. So each row names its roller.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.dice.hints.plain import COMPARISON, DIE, NEW_TERM


class Roller(Enum):
    ANY = auto()
    """Spellings that mean one thing wherever they are used, Roll20's among them."""
    DICE_MAIDEN = auto()
    FOUNDRY = auto()
    AVRAE = auto()
    BEST_AND_WORST = auto()
    POLISH = auto()
    ROLL_AND_KEEP = auto()


class Scope(Enum):
    ROLL = auto()
    """Found anywhere in the notation. These are applied first, in order."""
    MODIFIER = auto()
    """Found in the run of modifiers after a pool."""


class Rewrite(NamedTuple):
    roller: Roller
    scope: Scope
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]


def _in_words(found: re.Match[str]) -> str:
    return f"{found[1]}{found[2]}{found[3] or 1}"


def _keep_middle(found: re.Match[str]) -> str:
    each_end, odd = divmod(int(found[1]) - int(found[3]), 2)
    return found[0] if odd or each_end < 1 else f"{found[1]}{found[2]}dh{each_end}dl{each_end}"


def _roll_and_keep(found: re.Match[str]) -> str:
    return f"{found[1]}d10!!kh{found[2]}" if int(found[2]) <= int(found[1]) else found[0]


_ANY, _MAIDEN, _FOUNDRY, _AVRAE = Roller.ANY, Roller.DICE_MAIDEN, Roller.FOUNDRY, Roller.AVRAE
_ROLL, _MODIFIER = Scope.ROLL, Scope.MODIFIER
_START = r"^(\d+x)?"
_NUMBER = r"(\d++)(?![.d]\d)"
_TEST = rf"({COMPARISON}\d+)"

REWRITES = tuple(
    Rewrite(*row)
    for row in (
        (_ANY, _ROLL, r"^[/!.]?(?:roll|r) +|\[\[|\]\]", ""),
        (_ANY, _ROLL, r"d00(?!\d)", "d%"),
        (_ANY, _ROLL, rf"{NEW_TERM}(1?\dd)(?= *(?:[-+]|$))", r"\g<1>6"),  # GURPS and Traveller: 3d+2
        (_ANY, _ROLL, r"^(?:fate|fudge)\b", "4dF"),
        (_ANY, _ROLL, r"^(?:coin|flip)$", "d2"),
        (_ANY, _ROLL, r"^(\d+d6) +([2-6])\+$", r"\1>=\2"),  # wargames: 10d6 4+
        (_ANY, _MODIFIER, r"d(\d*+)(?![a-z%])|d(\d+)", lambda found: f"dl{found[1] or found[2] or 1}"),
        (_ANY, _MODIFIER, r" *- *(\d*)([lh])\b", lambda found: f"d{found[2]}{found[1] or 1}"),
        (_ANY, _MODIFIER, r" ?h(\d*)\b", lambda found: f"kh{found[1] or 1}"),
        (_ANY, _MODIFIER, r" ?l(\d*)\b", lambda found: f"kl{found[1] or 1}"),
        (_ANY, _MODIFIER, r"(r[or]?|f)(?= *(?:[-+*/k]|$))", r"\g<1>1"),
        (_ANY, _MODIFIER, r",? *([kd])(?:eep|rop) (?:the )?(?=highest|lowest)([hl])[a-z]+ *(\d*)", _in_words),
        (_ANY, _MODIFIER, r",? *(?:keep (?:the )?(?:best)?|best) *(\d+)\b(?! *[a-z]{3})", r"kh\1"),
        (_ANY, _MODIFIER, r",? *drop (\d+)(?: lowest|(?! *[a-z]{3}))", r"dl\1"),
        (_ANY, _MODIFIER, r",? *explod(?:es?|ing)\b", "!"),
        (_MAIDEN, _ROLL, r"^(?:(?:s|nr|ul) +)+", ""),  # these only change how it shows the result
        (_MAIDEN, _ROLL, r"^([2-9]|1\d|20) +(?=\d+[a-z]|[a-z]{2}|[-+]d)", r"\1x"),
        (_MAIDEN, _ROLL, rf"{_START}\+d%", r"\1(2d10kl1-1)*10+d10"),
        (_MAIDEN, _ROLL, rf"{_START}-d%", r"\1(2d10kh1-1)*10+d10"),
        (_MAIDEN, _ROLL, rf"{_START}\+(d\d+)", r"\g<1>2\2kh1"),
        (_MAIDEN, _ROLL, rf"{_START}-(d\d+)", r"\g<1>2\2kl1"),
        (_MAIDEN, _ROLL, r"^dndstats$", "6x4d6kh3"),
        (_MAIDEN, _ROLL, rf"{_START}(?:attack|skill|save) *(?=[-+] *\d)", r"\1d20"),
        (_MAIDEN, _ROLL, rf"{_START}age\b", r"\g<1>2d6+d6"),
        (_MAIDEN, _ROLL, rf"{_START}hsh\b", r"\g<1>3d6"),
        (_MAIDEN, _ROLL, rf"{_START}(\d+)wh([2-6])\+", r"\1\2d6>=\3"),
        (_MAIDEN, _ROLL, rf"{_START}sp(\d+)$", r"\1\2d10 ie t8"),
        (_MAIDEN, _ROLL, rf"{_START}sp(\d+)(t\d+)$", r"\1\2d10 ie \3"),
        (_MAIDEN, _ROLL, rf"{_START}snm(\d+)$", r"\1\2d6 ie t4"),
        (_MAIDEN, _ROLL, rf"{_START}d6s(\d+)", r"\1\2d6+d6!"),
        (_MAIDEN, _ROLL, rf"{_START}(1?{DIE}(?: *[-+] *\d+)+) *t(\d+)$", r"\1\2 vs \3"),
        (_MAIDEN, _ROLL, rf"(\d+)({DIE}) *km(\d+)", _keep_middle),
        (_MAIDEN, _MODIFIER, rf" *ie{_NUMBER}", r"!>=\1"),
        (_MAIDEN, _MODIFIER, rf" *e{_NUMBER}", r"!o>=\1"),
        (_MAIDEN, _MODIFIER, r" *ie(?![\w<>=])", "!"),
        (_MAIDEN, _MODIFIER, r" *e(?![\w<>=])", "!o"),
        (_MAIDEN, _MODIFIER, r" *ir(\d+)", r"r<=\1"),
        (_MAIDEN, _MODIFIER, r" *r(\d+)", r"ro<=\1"),
        (_MAIDEN, _MODIFIER, r" *irg(\d+)", r"r>=\1"),
        (_MAIDEN, _MODIFIER, r" *rg(\d+)", r"ro>=\1"),
        (_MAIDEN, _MODIFIER, r" +d(\d+)", r"dl\1"),
        (_MAIDEN, _MODIFIER, r" *t ?(\d+)ds(?!\d)", r">=\1ds\1"),
        (_MAIDEN, _MODIFIER, r" *t ?(\d+)", r">=\1"),
        (_MAIDEN, _MODIFIER, r" *tl(\d+)", r"<=\1"),
        (_MAIDEN, _MODIFIER, r" *f(\d+)", r"f<=\1"),
        (_FOUNDRY, _MODIFIER, rf"x(o?){_TEST}", r"!\1\2"),
        (_FOUNDRY, _MODIFIER, r"x(?:(o)(\d++)(?![<>=])|(\d+)(?=[a-z]))", r"!\1=\2\3"),
        (_FOUNDRY, _MODIFIER, r"x(o?+)(?!\d| *[({\d])", r"!\1"),
        (_FOUNDRY, _MODIFIER, rf"r({COMPARISON}?\d++)(?![<>=])", r"ro\1"),
        (_FOUNDRY, _MODIFIER, rf"c[sf]{_TEST}", r"\1"),
        (_FOUNDRY, _MODIFIER, r"c[sf](\d+)", r"=\1"),
        (_FOUNDRY, _MODIFIER, rf"df({COMPARISON}?\d+)", r"f\1"),
        (_AVRAE, _ROLL, r"^[/!]?(?:rr|multiroll) +(\d+) +", r"\1x"),
        (_AVRAE, _ROLL, r"^(\w+|\([^()]*\)) *// *(\d+)$", r"floor(\1/\2)"),
        (_AVRAE, _ROLL, r"(?<!\w)\(([^()]*,[^()]*)\)(?=[kp][hl])", r"{\1}"),
        (_AVRAE, _ROLL, r"(?<![\w)])(1?d\d+)ra(?=[<>]?\d)", r"\1!o"),
        (_AVRAE, _ROLL, r"(?<=})p(?=[hl])", "d"),
        (_AVRAE, _MODIFIER, r"e([<>]\d+)", r"!\1"),
        (_AVRAE, _MODIFIER, r"e(\d+)", r"!=\1"),
        (_AVRAE, _MODIFIER, r" *mi ?(\d+)", r"min\1"),
        (_AVRAE, _MODIFIER, r" *ma ?(\d+)", r"max\1"),
        (_AVRAE, _MODIFIER, r"p([hl]\d+)", r"d\1"),
        (Roller.BEST_AND_WORST, _MODIFIER, r"b(\d+)", r"kh\1"),
        (Roller.BEST_AND_WORST, _MODIFIER, r"w(\d+)", r"kl\1"),
        (Roller.POLISH, _ROLL, rf"{NEW_TERM}(\d*) ?k ?(\d+|%|f\b)", r"\1d\2"),
        (Roller.ROLL_AND_KEEP, _ROLL, r"^([1-9]|10)k([1-9]|10)\b", _roll_and_keep),
    )
)
