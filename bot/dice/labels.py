"""A label's text, and whether it has run on over another roll."""

import re
from collections.abc import Callable

from bot.dice.errors import Span
from bot.dice.folding import QUOTES, Folded

LABEL_START = re.compile(rf"[{QUOTES}]|(?<![^ ])#")
BREAK_IN_LABEL = "¦"
"""Stands for a semicolon or line break that is not to end the label."""
_BREAKS = ";\n" + BREAK_IN_LABEL
_JOINERS = "\u200c\u200d"
_MORE_THAN_WORDS = re.compile(rf"\d|\bd[f%]|\b(?:adv|dis|crit)\b|[{_BREAKS}]")
_AFTER_SEPARATOR = re.compile(rf"[,|&{_BREAKS}] *(?=[^,|&{_BREAKS}{QUOTES}#]*\d)([^,|&{_BREAKS}{QUOTES}#]*)")
_BEFORE_LABEL = re.compile(rf" ((?:\d+[x#])?\d*[dwкдد][\d%f][^,;\n{QUOTES}#]{{0,40}})[{QUOTES}#]")
BEGINS_WITH_DIE = re.compile(r"\d*[dwкдد][\d%]")


def label_text(folded: Folded, typed: str, start: int, end: int) -> str:
    """The label's own characters: folding is for notation only."""
    closed = _is_closed(folded.text[start:end])
    return typed[folded.places[start] + 1 : folded.places[end - closed]].strip()


def term_label_text(folded: Folded, typed: str, start: int, end: int) -> str:
    """Without controls and direction marks, since it stands in the echo."""
    words = " ".join(typed[folded.places[start] + 1 : folded.places[end - 1]].split())
    return "".join(character for character in words if character.isprintable() or character in _JOINERS)


def swallowed(label: str, is_roll: Callable[[str], bool]) -> Span | None:
    """The part of a folded label, marks included, that was most likely meant as notation."""
    opener, depth = label[0], 1
    if opener in QUOTES:
        for mark in re.finditer(re.escape(opener), label[1:]):
            before, after = label[mark.start()], label[mark.end() + 1 : mark.end() + 2]
            if opener == "'" and before.isalpha() and after.isalpha():
                continue
            depth += 1 if before in " (" and after.isalnum() else -1
            if depth <= 0:
                start = mark.end() + 1
                outside = label[start:].partition(opener)[0]
                if _MORE_THAN_WORDS.search(outside):
                    words = outside.strip(" ," + _BREAKS) or outside
                    return Span(0, len(words)).shifted(start + outside.index(words))
    if depth <= 0:
        return None
    # Nothing closes it, so only what it holds can tell where it was meant to end.
    for part in (*_AFTER_SEPARATOR.finditer(label), *_BEFORE_LABEL.finditer(label)):
        if is_roll(part[1]) or (part[0][0] in _BREAKS and BEGINS_WITH_DIE.match(part[1])):
            return Span(part.start(1), part.start(1) + len(part[1].rstrip()))
    return None


def _is_closed(label: str) -> bool:
    return label[0] in QUOTES and len(label) > 1 and label[-1] == label[0]
