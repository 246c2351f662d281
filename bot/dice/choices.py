"""Yes or no, and one of many."""

import re
from typing import NamedTuple

from bot.dice.chance import Draw, choose, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold
from bot.dice.limits import MAX_OPTIONS, MAX_TEXT
from bot.dice.lists import SPACES, first_separator, split_list

# Quoted text that ends the list and follows a word. After a separator or a bullet it is an option.
# A quotation mark between two letters is an apostrophe.
_LABEL = re.compile(
    rf"(?<=[^\s|;,])(?<!\n[-*•])(?<!\n\d[.)])(?<!\n\d\d[.)]) +(?P<opener>[{QUOTES}])"
    r"(?:(?:(?!(?P=opener)).|(?<=\w)(?P=opener)(?=\w))*+(?P<closer>(?P=opener))"
    r"|(?:(?!(?P=opener))[^\n|;]|(?<=\w)(?P=opener)(?=\w))*+)\s*\Z",
    re.DOTALL,
)


class Options(NamedTuple):
    items: tuple[str, ...]
    """Repeats stay, and so weigh more."""
    label: str | None
    split_on_spaces: bool

    @property
    def begins_quoted(self) -> bool:
        """Tells the list `"a", "b"` from the one quotation `"a, b"`."""
        first = fold(self.items[0]).text
        return len(first) > 1 and first[0] in QUOTES and first[-1] == first[0]

    def pick(self, draw: Draw = system_draw) -> str:
        return choose(self.items, draw)


def ask(draw: Draw = system_draw) -> bool:
    """Yes or no, from a d2 whose high face is yes."""
    return draw(2) == 2


def read_options(text: str) -> Options:
    """The options of a pick, and the label after them."""
    if len(text) > MAX_TEXT:
        raise NotationError(Code.TOO_LONG, Span(MAX_TEXT, len(text)), MAX_TEXT)
    listed, label = _split_label(text)
    separator = first_separator(listed)
    items = split_list(listed, separator)
    if len(items) < 2:
        raise NotationError(Code.TOO_FEW_OPTIONS, Span(0, len(listed.rstrip())))
    if len(items) > MAX_OPTIONS:
        raise NotationError(Code.TOO_MANY_OPTIONS, items[MAX_OPTIONS], MAX_OPTIONS)
    return Options(tuple(item.of(text) for item in items), label, separator == SPACES)


def _split_label(text: str) -> tuple[str, str | None]:
    folded = fold(text)
    match = _LABEL.search(folded.text)
    if match is None:
        return text, None
    start = folded.places[match.start("opener")]
    end = folded.places[match.start("closer")] if match["closer"] else len(text)
    return text[:start], text[start + 1 : end].strip() or None
