"""Splits lists as people type and paste them. Items come back as spans, so their text stays as typed."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.dice.errors import Span
from bot.dice.folding import QUOTES, Folded, fold

LINES, BARS, COMMAS, SPACES = "\n", "[|;]", ",", " "
"""Separators, as patterns for folded text: the commas and semicolons of every script are among them."""
ANY_MARK = f"{LINES}|{BARS}|{COMMAS}"
EMOJI = r"[\u2600-\u27bf\U0001f300-\U0001faff]"
AND = r"and|und|y|e|и|і|й|та|و|&"

# A quotation mark between two letters is an apostrophe, and a bracket after a colon is a face.
QUOTATION = (
    rf"(?<![^\s|;,(:])(?P<quote>[{QUOTES}])(?![\s,|;])"
    r"(?>(?:(?!(?P=quote))[^\n]|(?<=\w)(?P=quote)(?=\w))+)(?P=quote)(?!\w)"
)
_QUOTATION = re.compile(QUOTATION)
_BRACKETS = re.compile(r"(?<![:;=])\([^()\n|;]*+\)|\{[^{}\n|;]*+\}|\[[^\[\]\n|;]*+\]")
_DEEPEST_BRACKETS = 8
_HIDDEN = str.maketrans(dict.fromkeys(" ,;|:?()[]{}", "\ue000"))

_DIRECTION_MARKS = "\u061c\u200b\u200e\u200f\u202c\u2069\ufeff"
DOTS = "•◦‣▪▫■□●○☐▸►▶➤➢→🔹🔸"
_BULLET = re.compile(rf"(?:[{DOTS}] *|[-*+>] +(?=\S))(?:\[[ x]?\] +)?|\[[ x]?\] +")
# These could as well begin an option, so they count only when most of the list has a marker.
_POSSIBLE_MARKER = re.compile(
    r"""
    [-*] (?=[^\W\d]) (?!d\d) (?!.*\*$)                       # a bullet with no space after it
    | \(? (?P<number>\d{1,3}) (?: (?:\.?\)|\.(?![\d.]))\ * | (?P<dash>\ ?-\ *) (?=[^\W\d]) )
    | \(? [a-hа-е] \) \ *
    """,
    re.VERBOSE,
)
_EMPTY_BULLET = re.compile(r"[-*+]$")
_HEADING = re.compile(rf"\#+ +(?P<marked>.+?):?|[*_]*+(?P<words>.+?)[*_]{{0,2}} ?:(?>(?:[*_ ]|{EMOJI})*)")
_RULE = re.compile(r"[-=_*~]{3,}|```\w*")


class Headed(NamedTuple):
    title: str | None
    rest: str
    """The whole text, with spaces in place of its headings, so that spans still hold."""


def outline(text: str) -> Folded:
    """Folded, with the separators inside quotations and brackets hidden."""
    folded = fold(text)
    hidden = _QUOTATION.sub(_hide_inside, folded.text)
    for _ in range(_DEEPEST_BRACKETS):
        hidden, found = _BRACKETS.subn(lambda pair: pair[0].translate(_HIDDEN), hidden)
        if not found:
            break
    return Folded(hidden, folded.places)


def first_separator(text: str) -> str:
    """The strongest kind that the text has, or else spaces."""
    visible = outline(text).text.strip()
    return next((kind for kind in (LINES, BARS, COMMAS) if re.search(kind, visible)), SPACES)


def split_list(text: str, separator: str, *, with_bullets: bool = True) -> list[Span]:
    """The items, without bullets, numbering and empty ones."""
    folded = fold(text)
    cuts = [(0, 0), *(cut.span() for cut in re.finditer(separator, outline(text).text))]
    ends = [start for start, _ in cuts[1:]] + [len(folded.text)]
    pieces = (_trimmed(folded.text, start, end) for (_, start), end in zip(cuts, ends, strict=True))
    items = [piece for piece in pieces if piece.start < piece.end]
    # Twice, for a numbered list that has bullets too.
    for _ in range(2 if with_bullets else 0):
        items = _without_markers(folded.text, items)
    return [_as_typed(item, folded, text) for item in items]


def split_names(text: str) -> list[str]:
    """Names, however they are separated. Spaces separate only where nothing else does."""
    return [
        item.of(text) for item in split_list(text, SPACES if first_separator(text) == SPACES else ANY_MARK)
    ]


def split_headings(text: str) -> Headed:
    """Lines such as `Dinner:` or `# Dinner` are no items, unless the last line is one of them too."""
    folded = fold(text)
    lines = list(re.finditer(r"\S(?:[^\n]*\S)?", folded.text))
    headings = [_HEADING.fullmatch(folded.text, *line.span()) for line in lines]
    if len(lines) < 2 or headings[-1]:
        return Headed(None, text)
    dropped = (
        line for line, heading in zip(lines, headings, strict=True) if heading or _RULE.fullmatch(line[0])
    )
    rest = blanked(text, *(_as_typed(Span(*line.span()), folded, text) for line in dropped))
    first = headings[0]
    title = first and _as_typed(Span(*first.span("marked" if first["marked"] else "words")), folded, text)
    return Headed(title.of(text) if title else None, rest)


def blanked(text: str, *spans: Span) -> str:
    """With spaces in place of these parts, so that the rest stays where it is."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def has_bullet(item: str) -> bool:
    folded = fold(item).text.strip()
    return bool(_BULLET.match(folded) or _POSSIBLE_MARKER.match(folded))


def _hide_inside(quotation: re.Match[str]) -> str:
    return quotation[0].translate(_HIDDEN)


def _trimmed(text: str, start: int, end: int) -> Span:
    """Also drops the commas and semicolons that begin or end a line."""
    piece = text[start:end]
    return Span(end - len(piece.lstrip(" \n,")), start + len(piece.rstrip(" \n,;")))


def _without_markers(text: str, items: list[Span]) -> list[Span]:
    sure = [_BULLET.match(text, *item) for item in items]
    either = [bullet or _POSSIBLE_MARKER.match(text, *item) for bullet, item in zip(sure, items, strict=True)]
    markers = either if _mark_a_list(text, either) else sure
    if not any(markers):
        return items
    # Among bullets, one with nothing after it is an empty item.
    markers = [mark or _EMPTY_BULLET.match(text, *item) for mark, item in zip(markers, items, strict=True)]
    rests = (Span(mark.end(), item.end) if mark else item for item, mark in zip(items, markers, strict=True))
    return [rest for rest in rests if rest.start < rest.end]


def _mark_a_list(text: str, markers: list[re.Match[str] | None]) -> bool:
    with_text = [mark for mark in markers if mark and mark.end() < mark.endpos]
    if len(with_text) < 2 or 2 * len(with_text) <= len(markers):
        return False
    numbered = [mark.groupdict() for mark in markers if mark and mark.groupdict().get("number")]
    steps = {int(later["number"]) - int(earlier["number"]) for earlier, later in pairwise(numbered)}
    # On one line, "1. Mai, 3. Oktober" is two dates. On several, "18 - Ann" and "12 - Bo" are scores.
    if LINES not in text.strip():
        return steps <= {1}
    return min(steps, default=1) > 0 or not any(mark["dash"] for mark in numbered)


def _as_typed(item: Span, folded: Folded, typed: str) -> Span:
    # What folding dropped after the last character, such as an emoji's selector, belongs to the item.
    start, end = folded.places[item.start], folded.places[item.end]
    return Span(start, start + len(typed[start:end].rstrip(_DIRECTION_MARKS)))
