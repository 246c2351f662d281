"""Lists of named rolls, as panels and turn orders have them: `Attack: d20+7`, `Ann +3`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import Folded, fold
from bot.dice.limits import MAX_LIST
from bot.dice.lists import AND, EMOJI, Headed, blanked, outline, split_headings, split_list
from bot.dice.parser import parse_text

DICE = r"""
    (?<![^\s:=]) (?:
        [-+]? (?:\d+[x\#])? (?:\d*[dwкдد]|\d+t) (?:[\d%(]|f\b)
        | [({]+ [-+]? \d*d?\d+ \ *[-+,!)d]
        | (?:max|min|floor|ceil|round) \(
    )
"""
"""Where dice begin, as a verbose pattern for folded text."""
_BREAK_BEFORE_A_LONE_ROLL = re.compile(
    rf":(\ *\n\s*+) (?=(?:[-+=]\d|{DICE}) [^\n:]*+ \s*+ (?:\Z|[^\n]*:))", re.VERBOSE
)
_WORD_AFTER_A_GAP = re.compile(rf"[ ,;|][ ,;|/]*+(?:(?:{AND}) +(?=\w\w))?")
_LEADING_AND = re.compile(rf"(?:(?:{AND}) +(?=\w\w))?")
_NAME_WORD = re.compile(rf"[@\d]*(?:[^\W\d]|{EMOJI})")
# A roll of more words than this, with no separator after it, gets an error instead.
_MOST_WORDS_TRIED = 8
_LONGEST_ROLL_TRIED = 200


class Entry(NamedTuple):
    span: Span
    name: str
    """Empty if none was given."""
    notation: Span
    """Empty if none was given."""


class EntryKind(NamedTuple):
    """What a list's entries look like."""

    roll_start: re.Pattern[str]
    """With no colon, the roll begins where this first matches the folded entry."""
    roll_before_colon: re.Pattern[str]
    """What cannot be part of a name, and so shows that the colon is the next entry's."""
    is_roll: Callable[[str], bool]


def check_length(text: str) -> None:
    if len(text) > MAX_LIST:
        raise NotationError(Code.TOO_LONG, Span(MAX_LIST, len(text)), MAX_LIST)


def split_title(text: str) -> Headed:
    """`Attack:` is no heading where its roll is alone on the next line."""
    folded = fold(text)
    breaks = (folded.typed_span(*gap.span(1)) for gap in _BREAK_BEFORE_A_LONE_ROLL.finditer(folded.text))
    return split_headings(blanked(text, *breaks))


def read_entries(text: str, separator: str, kind: EntryKind) -> Iterator[Entry]:
    """A name that follows a whole roll begins another entry, even if the separator is missing."""
    listed = split_title(text).rest
    for number, item in enumerate(split_list(listed, separator)):
        yield from _Item(item.of(listed), kind).entries(item.start, after_another=number > 0)


def joined(text: str, entries: Iterable[Entry], goes_on: Callable[[str], bool]) -> Iterator[Entry]:
    """A roll with no name joins the entry before it on its line, if that entry's notation `goes_on`."""
    held = None
    for entry in entries:
        on_its_line = held and "\n" not in text[held.span.end : entry.span.start]
        if held and on_its_line and not entry.name and goes_on(held.notation.of(text)):
            start = (held if held.notation.of(text) else entry).notation.start
            held = Entry(Span(held.span.start, entry.span.end), held.name, Span(start, entry.span.end))
            continue
        if held:
            yield held
        held = entry
    if held:
        yield held


def parses(notation: str) -> bool:
    try:
        return parse_text(notation)[0].span.end > 0
    except NotationError:
        return False


class _Item:
    """What stands between two separators. Indexes are those of its folded text."""

    def __init__(self, typed: str, kind: EntryKind) -> None:
        self._typed = typed
        self._kind = kind
        self._folded: Folded = fold(typed)
        self._outline = outline(typed).text
        self._end = len(self._outline)

    def entries(self, offset: int, *, after_another: bool) -> Iterator[Entry]:
        lead = _LEADING_AND.match(self._outline)
        start = lead.end() if lead and after_another and self._typed[0].islower() else 0
        places = self._folded.places
        while start < self._end:
            split = self._roll_start(start)
            end, following = self._roll_end(split) or (self._end, self._end)
            name = self._text(start, split).rstrip().rstrip(":：=-–— ")
            notation = Span(places[end] - len(self._text(split, end).lstrip()), places[end])
            yield Entry(Span(places[start], places[end]).shifted(offset), name, notation.shifted(offset))
            start = following

    def _roll_start(self, start: int) -> int:
        colon = self._colon(start, self._end)
        if colon is None:
            found = self._first_roll(start, self._end)
            return self._end if found is None else found
        # In "Attack d20+7 Damage: 2d6" the colon is the next entry's, but not in "d20 check: d20+2".
        if early := self._kind.roll_before_colon.search(self._folded.text, start, colon):
            first_word = self._outline[start:].partition(" ")[0]
            names_its_dice = early.start() == start and first_word in self._outline[colon:]
            if not names_its_dice and self._ends_before(early.start(), colon):
                return early.start()
        # A name may hold colons too, as in "Axe: both hands: d20".
        while (later := self._colon(colon + 1, self._end)) is not None:
            if self._first_roll(colon + 1, later) is not None or self._ends_before(colon + 1, later):
                break
            colon = later
        return colon + 1

    def _ends_before(self, roll_start: int, colon: int) -> bool:
        return any(gap.end < colon for gap in self._possible_ends(roll_start))

    def _roll_end(self, start: int) -> Span | None:
        """The gap before the next entry. In "d20 crit Bow: d8", only a capital tells which gap that is."""
        gaps = self._possible_ends(start)
        if len(gaps) > 1:
            gaps = [gap for gap in gaps if self._text(gap.end, gap.end + 1).isupper() or self._is_marked(gap)]
        return gaps[0] if len(gaps) == 1 else None

    def _possible_ends(self, start: int) -> list[Span]:
        """The gaps that have a whole roll before them, and a name and its roll after them."""
        colon = self._colon(start, self._end)
        words = _WORD_AFTER_A_GAP.finditer(self._outline, start + 1, self._end if colon is None else colon)
        names = islice(
            (Span(*gap.span()) for gap in words if self._begins_name(gap.end())), _MOST_WORDS_TRIED
        )
        gaps: list[Span] = []
        for gap in names:
            has_roll = colon is not None or self._first_roll(gap.end, self._end) is not None
            if has_roll and self._kind.is_roll(self._text(start, gap.start)):
                gaps.append(gap)
        may_be_one_roll = gaps and colon is None and self._end - start <= _LONGEST_ROLL_TRIED
        return [] if may_be_one_roll and self._kind.is_roll(self._text(start, self._end)) else gaps

    def _is_marked(self, gap: Span) -> bool:
        return gap.of(self._outline) != " "

    def _begins_name(self, index: int) -> bool:
        is_roll = self._kind.roll_start.match(self._folded.text, index)
        return bool(_NAME_WORD.match(self._outline, index)) and not is_roll

    def _first_roll(self, start: int, end: int) -> int | None:
        found = self._kind.roll_start.search(self._folded.text, start, end)
        return found.start() if found else None

    def _colon(self, start: int, end: int) -> int | None:
        index = self._outline.find(":", start, end)
        return index if index >= 0 else None

    def _text(self, start: int, end: int) -> str:
        return self._typed[self._folded.places[start] : self._folded.places[end]]
