"""Lists of named rolls, as panels and turn orders have them: `Attack: d20+7`, `Ann +3`."""

import re
from typing import NamedTuple

from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import fold
from bot.dice.limits import MAX_NOTATION
from bot.dice.lists import split_list

# With no colon, the roll begins at the first word that begins like one.
_ROLL_START = re.compile(
    r"""
    \+\ *\d                                                  # a bonus, even if stuck to the name
    | (?<![^ ]) (?:
        -\ *\d++ (?![^\W\d])                                 # a penalty, but not the dash of "Ogre - 2d6"
        | [-+]? (?:\d+[x\#])? (?:\d*[dwкдد]|\d+t) (?:[\d%(]|f\b)  # dice
        | [({]+ [-+]? \d*d?\d+ \ *[-+,!)d]                   # brackets
        | (?:max|min|floor|ceil|round) \(
        | (?:adv|dis) $
    )
    """,
    re.VERBOSE,
)
_NAME = re.compile(r"[^\"«]*:")


class Entry(NamedTuple):
    span: Span
    name: str
    """Empty if none was given."""
    notation: Span
    """Empty if none was given."""


def read_entries(text: str, separators: str) -> list[Entry]:
    if len(text) > MAX_NOTATION:
        raise NotationError(Code.TOO_LONG, Span(MAX_NOTATION, len(text)), MAX_NOTATION)
    return [_entry(text, item) for item in split_list(text, separators, whole_brackets=True)]


def _entry(text: str, item: Span) -> Entry:
    folded = fold(item.of(text))
    if named := _NAME.match(folded.text):
        split = named.end()
    else:
        start = _ROLL_START.search(folded.text)
        split = start.start() if start else len(folded.text)
    middle = item.start + folded.places[split]
    notation = Span(item.end - len(text[middle : item.end].lstrip()), item.end)
    return Entry(item, text[item.start : middle].rstrip().rstrip(":：=-–— "), notation)
