"""Finds rolls, their notation and their labels in text that does not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.dice.errors import Span
from bot.dice.folding import QUOTES, Folded, fold

# A quotation mark between two letters is an apostrophe.
_LABEL_OPENER = rf"""(?<![^\W\d])[{QUOTES}]|["«]"""
_ROLL = re.compile(
    rf"""
    (?P<notation> (?> (?: (?!{_LABEL_OPENER}|(?<![^ ])\#) [^;\n] | \n[\n ]*+(?=[-+*/]) )* ) )
    (?P<label> (?P<quote>{_LABEL_OPENER}) (?>(?:(?!(?P=quote)(?!\w)).)*) (?P<closer>.)? | \#[^;\n]* )?
    (?P<after> [^;\n]* )
    """,
    re.DOTALL | re.VERBOSE,
)
_AND = r"(?:and|und|[yeиіо]|و|then|dann|потом)"
_JOINING = re.compile(rf" *+(?:[,&|](?: *{_AND} )?|(?<= ){_AND} ) *+(?![-+]|[^({{]*[)}}])")
_LEADING_AND = re.compile(rf"{_AND} +")
_SPACE_BEFORE_DIE = re.compile(r"(?<=[\w%!)]) +(?=\d*[dwкдد](?:[4-9%]|\d\d))")
_CLOSERS = {"“": "”", "„": "“", "«": "»", "‹": "›", "‘": "’"}


class Parts(NamedTuple):
    notation: str
    label: str
    """With its quotes or its #."""
    after: str


def roll_around(span: Span, text: str) -> Span:
    """The one roll that the span begins in, with its label."""
    folded = fold(text)
    rolls = (_typed(roll.span(), folded) for roll in _ROLL.finditer(folded.text))
    place = next(roll for roll in rolls if roll.end > span.start or roll.end == len(text))
    typed = place.of(text)
    start = place.end - len(typed.lstrip())
    return Span(start, start + len(typed.strip()))


def parts_of(roll: str) -> Parts:
    folded = fold(roll)
    start, end = _typed(_label_place(folded), folded)
    return Parts(roll[:start].rstrip(), roll[start:end], roll[end:].strip(" .:"))


def at_commas(roll: str) -> list[str]:
    """Or at "and", but not inside brackets or before a bonus."""
    return list(_split(_JOINING, roll))


def at_spaces_before_dice(roll: str) -> list[str]:
    return list(_split(_SPACE_BEFORE_DIE, roll))


def ended_before(span: Span, text: str) -> tuple[str, int]:
    """The text before a roll that stands in a label, with that label closed, and where the roll begins."""
    before = text[: span.start].rstrip(" ,،;؛|&\r\n")
    folded = fold(before)
    *_, last = (found for found in _ROLL.finditer(folded.text) if found[0])
    if last["quote"] and not last["closer"]:
        opener = before[folded.places[last.start("label")]]
        before += _CLOSERS.get(opener, opener)
    return before, joining.end() if (joining := _LEADING_AND.match(text, span.start)) else span.start


def _split(separator: re.Pattern[str], roll: str) -> Iterator[str]:
    """At the separators that stand before any label."""
    folded, start = fold(roll), 0
    for found in separator.finditer(folded.text, 0, _label_place(folded)[0]):
        yield roll[start : folded.places[found.start()]]
        start = folded.places[found.end()]
    yield roll[start:]


def _label_place(folded: Folded) -> tuple[int, int]:
    parts = next(_ROLL.finditer(folded.text))
    return parts.end("notation"), parts.start("after")


def _typed(place: tuple[int, int], folded: Folded) -> Span:
    """Up to the next character, so that invisible ones are left with what they follow."""
    return Span(folded.places[place[0]], folded.places[place[1]])
