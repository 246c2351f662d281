"""Reads the players' names from a list as people type it, or paste it from a chat or a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.dice.folding import fold
from bot.dice.lists import (
    AND,
    ANY_MARK,
    QUOTATION,
    SPACES,
    first_separator,
    has_bullet,
    outline,
    split_headings,
    split_list,
)
from bot.telegram.mafia.names import MAX_NAME, tidy_name
from bot.wording.text import cut

# "Players:" before the list. A second colon would make it a way of numbering instead.
# The letter is sought in a lookahead, since backtracking over it takes quadratic time.
_HEADING = re.compile(r"\A(?=[^\n:：]*[^\W\d])[^\n:：]*+[:：](?![()\d])(?=[^:：]+\Z)")
# A list need not be in the moderator's language.
_AND = re.compile(rf"(?<=\s)(?:{AND}|ды|/)(?=\s)")
_WIDE_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_BULLET = "\n• "

# These are patterns for folded text.
_NUMBERINGS = (
    re.compile(r"(?<![^\s,;|])[(#№]?(\d{1,2}) ?[.):-]++(?!\d)"),
    re.compile(r"(?<![^\s,;|])[#№]?(\d{1,2})(?![^\s,;|])"),
)
_FIGURE = re.compile(r"[\W_]*+\d[\W\d_]*+|[-=_:#№ ]++")
_TITLE_WORD = re.compile(
    r"""\b(?:
        names?|players?|list|mafia|game|tonight|seat | namen|spieler\w*|liste
        | nombres?|jugador(?:es)?|lista | nomes?|jogador(?:es)?|máfia
        | имя|имена|фио|ник|игроки?|список|мафия|игра|участники
        | ім'я|гравці|гравець|мафія | імя|гульцы|гулец|спіс
        | نام|اسم|اسامی|لیست|ردیف|مافیا|بازی|بازیکن\w*
    )\b""",
    re.VERBOSE,
)


class NameList(NamedTuple):
    names: list[str]
    titles: list[str]
    """The lines above and below the list that were not taken for players."""


class AmbiguousListError(Exception):
    def __init__(self, reason: str, line: str) -> None:
        self.reason = reason
        """The catalogue's key."""
        self.line = line


def read_names(text: str) -> NameList:
    listing = _unwrapped(_HEADING.sub("", split_headings(unicodedata.normalize("NFC", text)).rest).strip())
    words = re.findall(r"[^\s,،;]+", listing)
    if all(word.isdecimal() for word in words):  # some tables go by numbers alone
        return NameList(tidy_names(words), [])
    if first_separator(listing) == SPACES and _WIDE_GAP.search(listing) and len(words) > 2:
        listing = _WIDE_GAP.sub("\t", listing)  # some apps paste a spreadsheet's tabs as spaces
    lines = _numbers_as_bullets(re.sub(r"[ \t]*\t", " | ", listing)).splitlines()
    if len(lines) == 1 and not has_bullet(lines[0]):
        return NameList(tidy_names(_names_on_one_line(lines[0])), [])
    start, end = _extent_of_list(lines)
    titles = [" ".join(cells) for cells in map(_cells, [*lines[:start], *lines[end:]]) if cells]
    rows = [line for line in lines[start:end] if _cells(line)]
    has_headings = any(len(_cells(line)) > 1 for line in lines[:start])
    for row in rows:
        in_columns = len(rows) > 1 and (has_headings or "|" in row or has_bullet(row))
        if in_columns and len(_cells(row)) > 1:
            raise AmbiguousListError("table.names.columns", " | ".join(_cells(row)))
    # Together, since some bullets are such only if most lines have one.
    names = _cells("\n".join(rows)) if len(rows) != 1 or has_bullet(rows[0]) else _names_on_one_line(rows[0])
    return NameList(tidy_names(names), titles)


def read_one_name(text: str) -> list[str]:
    """Whatever spaces, commas and conjunctions it has. Empty if nothing of it would show."""
    text = unicodedata.normalize("NFC", text)
    return tidy_names([" ".join(_unquoted(item.of(text)) for item in split_list(text, ANY_MARK))])


def tidy_names(names: Iterable[str]) -> list[str]:
    """Without commas, which separate the names in a table's last message."""
    return [cut(name, MAX_NAME) for name in (tidy_name(re.sub("[,،]", " ", each)) for each in names) if name]


def _unwrapped(listing: str) -> str:
    """A whole list may stand in brackets or quotation marks."""
    if re.fullmatch(r"\[[^\[\]]*\]|\([^()]*\)", listing):
        return listing[1:-1]
    return _unquoted(listing) if listing.count(",") > 1 else listing


def _unquoted(item: str) -> str:
    folded = fold(item)
    if not re.fullmatch(QUOTATION, folded.text):
        return item
    return folded.typed_span(1, len(folded.text) - 1).of(item)


def _numbers_as_bullets(text: str) -> str:
    """Each numbered entry gets a line of its own."""
    folded = fold(text)
    for numbering in _NUMBERINGS:
        marks: list[re.Match[str]] = []
        for mark in numbering.finditer(folded.text):
            opens_line = not folded.text[: mark.start()].rpartition("\n")[2].strip(" |")
            if opens_line or (marks and int(mark[1]) == int(marks[-1][1]) + 1):
                marks.append(mark)
        if marks and (numbering is _NUMBERINGS[0] or _count_up([int(mark[1]) for mark in marks])):
            for mark in reversed(marks):
                start, end = folded.typed_span(*mark.span())
                text = text[:start].rstrip(" |").removesuffix("\n") + _BULLET + text[end:]
            return text
    return text


def _count_up(numbers: Sequence[int]) -> bool:
    """A bare number may be part of a name, as in "50 Cent"."""
    return len(numbers) > 1 and numbers[0] > 0 and all(one < other for one, other in pairwise(numbers))


def _cells(text: str) -> list[str]:
    """Without those that hold only a number, a date or a rule."""
    items = (_unquoted(item.of(text)) for item in split_list(text, ANY_MARK))
    return [item for item in items if not _FIGURE.fullmatch(fold(item).text)]


def _names_on_one_line(line: str) -> list[str]:
    if first_separator(line) != SPACES:
        return _cells(_AND.sub(",", line))
    names: list[str] = []
    for part in _AND.split(line):
        words = [word.of(part) for word in split_list(part, SPACES)]
        first_and_last_name = len(words) == 2 and outline(part).text.split() == fold(part).text.split()
        names += [part] if first_and_last_name else _cells("\n".join(words))
    return names


def _extent_of_list(lines: Sequence[str]) -> tuple[int, int]:
    """Without titles, a row of column headings, and whatever follows the last bullet."""
    filled = [place for place, line in enumerate(lines) if _cells(line)]
    marked = [place for place in filled if has_bullet(lines[place])]
    if len(marked) > 1 and 2 * len(marked) >= len(filled):
        return marked[0], marked[-1] + 1
    return _first_name(lines, filled), len(lines)


def _first_name(lines: Sequence[str], filled: list[int]) -> int:
    plain = [place for place in filled if not _TITLE_WORD.search(fold(lines[place]).text)]
    if not plain:
        return 0
    first, *others = plain
    above_a_gap = len(others) > 1 and others[0] > first + 1 and others[-1] - others[0] < len(others)
    above_a_row = len(others) == 1 and len(_cells(lines[first])) == 1 and len(_cells(lines[others[0]])) > 2
    if above_a_gap or above_a_row:
        raise AmbiguousListError("table.names.title", " ".join(_cells(lines[first])))
    titles = filled.index(first)
    # In "Player 1, Player 2, Ann" the word is part of the names.
    return first if titles <= 2 or 2 * titles < len(filled) else 0
