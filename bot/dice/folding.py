"""Reduces text from any keyboard to the few characters the grammar knows, and remembers their places."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.dice.errors import Span

QUOTES = "\"'«‹`"
"""What is left of the quotation marks. Languages disagree on which one opens, so each kind has one."""

_VARIANTS = {
    '"': "“”„‟″〝〞",
    "'": "‘’‚‛",
    "«": "»《》「」『』",
    "‹": "›",
    "+": "➕",
    "-": "−➖⁃",
    "*": "×✕✖⨯·⋅∙∗٭",
    "/": "÷∕⁄➗",
    "%": "٪",
    ".": "٫。۔",
    ",": "،、",
    ";": "؛",
    ">=": "≥⩾≧",
    "<=": "≤⩽≦",
    "ی": "يى",  # Arabic keyboards' forms of two Persian letters
    "ک": "ك",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": "\t\u2800\u3164",
    "": "\u0640\u034f\u20e3\ufe0e\ufe0f",  # tatweel, grapheme joiner, keycap, emoji selectors
}
_PLAIN = {variant: plain for plain, variants in _VARIANTS.items() for variant in variants}
_BY_CATEGORY = {"Cf": "", "Zs": " ", "Pd": "-"}
# Superscripts and fractions are left out: 2d6² is not 2d62.
_SAME_MEANING = ("<wide>", "<narrow>", "<small>", "<font>", "<isolated>", "<initial>", "<medial>", "<final>")


class Folded(NamedTuple):
    text: str
    places: Sequence[int]
    """For each character of `text`, and for its end, the index in the typed text."""

    @property
    def moved(self) -> bool:
        """Whether any character may stand elsewhere than it was typed."""
        return not isinstance(self.places, range)

    def typed_span(self, start: int, end: int) -> Span:
        return Span(self.places[start], self.places[end - 1] + 1 if end > start else self.places[start])

    def without(self, pattern: re.Pattern[str]) -> "Folded":
        return self.replaced([(*match.span(), "") for match in pattern.finditer(self.text)])

    def replaced(self, changes: Sequence[tuple[int, int, str]]) -> "Folded":
        """Each change is a start, an end and new text, which spans what the old text did."""
        text, places = list(self.text), list(self.places)
        for start, end, new in reversed(changes):
            text[start:end] = new
            places[start:end] = [places[start]] * (len(new) - 1) + [places[end - 1]] * bool(new)
        return Folded("".join(text), places)


def fold(typed: str) -> Folded:
    if typed.isascii() and typed.isprintable():
        return Folded(typed.lower(), range(len(typed) + 1))
    pieces = [fold_character(character) for character in typed]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    return Folded("".join(pieces), [*places, len(typed)])


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category in _BY_CATEGORY:
        return _BY_CATEGORY[category]
    if unicodedata.decomposition(character).startswith(_SAME_MEANING):
        plain = unicodedata.normalize("NFKC", character)
        character = _PLAIN.get(plain, plain) if len(plain) == 1 else character
    return character.lower()
