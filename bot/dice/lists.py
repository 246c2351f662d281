"""Splits lists as people type and paste them. Items come back as spans, so their text stays as typed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.dice.errors import Span
from bot.dice.folding import Folded, fold

LINES, BARS, COMMAS, SPACES = "\n", "|;", ",", " "
"""Separators, as folding leaves them: the commas and semicolons of every script are among them."""

_CLOSERS = {"(": ")", "{": "}"}
_DIRECTION_MARKS = "\u061c\u200b\u200e\u200f\u202c\u2069\ufeff"
_BULLET = re.compile(r"[•◦‣▪▫■□●○☐] *|[-*+] +(?=\S)(?:\[[ x]\] +)?")
# These could as well begin an option, so they count only when the rest of the list has them too.
_TIGHT_BULLET = re.compile(r"[-*](?=[^\W\d])(?!d\d)|[-*+]$")
_NUMBERING = re.compile(r"\(?(\d{1,3})(?:(?:\.?\)|\.(?![\d.])) *| ?- *(?=[^\W\d]))")


def first_separator(text: str) -> str:
    """The strongest kind that the text has, or else spaces."""
    folded = fold(text).text.strip()
    return next((kind for kind in (LINES, BARS, COMMAS) if any(mark in folded for mark in kind)), SPACES)


def split_list(text: str, separators: str, *, whole_brackets: bool = False) -> list[Span]:
    """The items, without bullets, numbering and empty ones. `whole_brackets` keeps `max(1, 2)` in one."""
    folded = fold(text)
    cuts = [-1, *_cuts(folded.text, separators, whole_brackets), len(folded.text)]
    pieces = (_trimmed(folded.text, before + 1, after) for before, after in pairwise(cuts))
    items = [piece for piece in pieces if piece.start < piece.end]
    items = _without_markers(folded.text, items, [_BULLET.match(folded.text, *item) for item in items])
    for markers in (_tight_bullets, _numbering):
        items = _without_markers(folded.text, items, markers(folded.text, items))
    return [_as_typed(item, folded, text) for item in items]


def split_names(text: str) -> list[str]:
    """Names, however they are separated. Spaces separate only where nothing else does."""
    separators = SPACES if first_separator(text) == SPACES else LINES + BARS + COMMAS
    return [item.of(text) for item in split_list(text, separators)]


def _cuts(text: str, separators: str, whole_brackets: bool) -> list[int]:
    cuts = []
    awaited: list[str] = []
    for index, character in enumerate(text):
        if character in separators and not (awaited and character == COMMAS):
            cuts.append(index)
            awaited.clear()
        elif whole_brackets and character in _CLOSERS:
            awaited.append(_CLOSERS[character])
        elif awaited and character == awaited[-1]:
            awaited.pop()
    return cuts


def _trimmed(text: str, start: int, end: int) -> Span:
    """Also drops the comma or semicolon that ends a line."""
    piece = text[start:end]
    return Span(end - len(piece.lstrip()), start + len(piece.rstrip(" \n,;")))


Markers = Sequence[re.Match[str] | None]


def _without_markers(text: str, items: list[Span], markers: Markers) -> list[Span]:
    if not any(markers):
        return items
    rests = (Span(mark.end(), item.end) if mark else item for item, mark in zip(items, markers, strict=True))
    return [rest for rest in rests if rest.start < rest.end]


def _tight_bullets(text: str, items: list[Span]) -> Markers:
    markers = [_TIGHT_BULLET.match(text, *item) for item in items]
    if _mark_most(markers):
        return markers
    # A bullet with nothing after it, in a list that had bullets, is an empty item.
    bulleted = any(text[max(item.start - 2, 0) : item.start] in ("- ", "* ", "+ ") for item in items)
    return [mark if bulleted and mark and mark.end() == mark.endpos else None for mark in markers]


def _numbering(text: str, items: list[Span]) -> Markers:
    markers = [_NUMBERING.match(text, *item) for item in items]
    numbers = [int(mark[1]) for mark in markers if mark]
    in_sequence = all(later == earlier + 1 for earlier, later in pairwise(numbers))
    # On one line, "1. Mai, 3. Oktober" is two dates.
    return markers if _mark_most(markers) and (in_sequence or LINES in text.strip()) else []


def _mark_most(markers: Markers) -> bool:
    with_text = sum(1 for mark in markers if mark and mark.end() < mark.endpos)
    return with_text >= 2 and 2 * with_text > len(markers)


def _as_typed(item: Span, folded: Folded, typed: str) -> Span:
    # What folding dropped after the last character, such as an emoji's selector, belongs to the item.
    start, end = folded.places[item.start], folded.places[item.end]
    return Span(start, start + len(typed[start:end].rstrip(_DIRECTION_MARKS)))
