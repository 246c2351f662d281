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
    if not _DIGIT.search(folded):
        return error.system is not None and error.code not in (Code.UNEXPECTED, Code.UNQUOTED_LABEL)
    if error.system or (as_label and folded.startswith(("+", "("))):
        return True
    words = sum(not _DIGIT.search(word) for word in folded.split())
    if as_label:
        # "Attack: d20" and "sneak attack 3d6", but not "is it d20" or "20 questions".
        few = words <= (1 if _ENDS_WITH_ONE_DIE.search(folded) else _MOST_WORDS)
        return error.span.start == 0 and (few or ":" in folded)
    return looks_like_notation(text) or (names_game(text) and words <= 1)


def is_bare_die(text: str) -> bool:
    return bool(_BARE_DIE.fullmatch(fold(text).text))
