"""One roll's notation in the one spelling that the rewrites expect."""

import re
from typing import NamedTuple

from bot.dice.folding import fold
from bot.dice.keywords import in_english

NEW_TERM = r"(?<![\w%)}!])"
DIE = r"d(?:\d++|[%f])"
COMPARISON = r"(?:[<>]=?|=)"

_TERM_LABEL = re.compile(r"\[[^][\d]*[^\W\d][^][\d]*\]")
_STAND_IN = "\ue000"
# After a die, к is a k. After a space, w is more likely another roller's modifier, as is t beside other dice.
_DIE_LETTER = re.compile(rf"(?:{NEW_TERM}(\d*)(?:[кδ]|(?<!\d )w)|(?<![^\W\d])[дد])(?=[\d%]|[fф]\b)")
_SWEDISH_DIE_LETTER = re.compile(rf"{NEW_TERM}(\d*)(?<! )t(?=[\d%])")


class Plain(NamedTuple):
    text: str
    """Folded, with English keywords and `d` for every die."""
    term_labels: tuple[str, ...]
    """As typed. A stand-in holds the place of each in the text."""

    def with_labels(self, rewritten: str) -> str:
        for label in self.term_labels:
            rewritten = rewritten.replace(_STAND_IN, label, 1)
        return rewritten


def plain(notation: str) -> Plain:
    text = in_english(fold(_TERM_LABEL.sub(_STAND_IN, notation))).text
    text = _DIE_LETTER.sub(r"\1d", text)
    if not re.search(DIE, text):
        text = _SWEDISH_DIE_LETTER.sub(r"\1d", text)
    return Plain(text.strip(), tuple(_TERM_LABEL.findall(notation)))
