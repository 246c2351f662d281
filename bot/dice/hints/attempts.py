"""Tells a roll with a mistake in it from a question that merely mentions a die."""

import re

from bot.dice.errors import Code, NotationError
from bot.dice.folding import fold
from bot.dice.hints.words import names_game
from bot.dice.reading import looks_like_notation

_DIE = r"(?:\d*d?[dкдد](?:\d+|%|f\b)|\d+[wt]\d+|w(?:6|20|100))"
_BEGINS_WITH_DICE = re.compile(rf"[-+({{\[ ]*(?:\d+ *[x# ] *)?{_DIE}")
_BARE_DIE = re.compile(_DIE)
_ENDS_WITH_ONE_DIE = re.compile(r" [dwкдد]\d+$")
_WORD = re.compile(r"[^\W\d]{2,}")
_DIGIT = re.compile(r"\d")
_MOST_WORDS = 2


def is_attempted_roll(text: str, error: NotationError) -> bool:
    """`error` is what rolling the text raised."""
    folded = fold(text).text
    as_label = error.code is Code.UNQUOTED_LABEL
    if error.cures and not as_label:
        return any(map(str.isalpha, error.cures[0]))
    if folded.rstrip(" !").endswith(("?", "؟")) and _WORD.search(folded):
        return False
    if _BEGINS_WITH_DICE.match(folded) or folded == "d":
        return True
    words = len(_WORD.findall(folded))
    if not _DIGIT.search(folded):
        return error.system is not None and error.code is not Code.UNEXPECTED
    if as_label:
        # "Attack: d20", "sneak attack 3d6" and "+5 stealth", but not "is it d20".
        few = words <= (1 if _ENDS_WITH_ONE_DIE.search(folded) else _MOST_WORDS)
        return few or ":" in folded or not folded[0].isalpha() or error.system is not None
    return error.system is not None or looks_like_notation(text) or (names_game(text) and words <= _MOST_WORDS)


def is_bare_die(text: str) -> bool:
    return bool(_BARE_DIE.fullmatch(fold(text).text))
