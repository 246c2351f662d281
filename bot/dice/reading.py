"""Reads typed text without rolling it."""

import re
from functools import lru_cache

from bot.dice.arithmetic import FUNCTIONS
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold
from bot.dice.parser import parse_text
from bot.dice.suggestions import with_suggestions
from bot.dice.syntax import Roll

_LONGEST_REMEMBERED = 64
_LABEL_MARKS = frozenset(QUOTES + "#[")
_DIE_OR_BRACKET = re.compile(r"[^\W\d]\d|[({]")
_WORDS = (*FUNCTIONS, "vs", "cs", "advantage", "disadvantage")
_remembered = lru_cache(maxsize=1024)(parse_text)


def parse(text: str) -> tuple[Roll, ...]:
    """The rolls of a whole message. Faults that depend on a value, such as `1d0`, show on rolling."""
    # Bare notation is worth remembering. A label is someone's words, and is not kept.
    remember = len(text) <= _LONGEST_REMEMBERED and text.isascii() and _LABEL_MARKS.isdisjoint(text)
    try:
        return _remembered(text) if remember else parse_text(text)
    except NotationError as error:
        raise with_suggestions(error, text) from None


def parse_one(text: str) -> Roll:
    """As `parse`, where there is room for only one result."""
    rolls = parse(text)
    if len(rolls) > 1 or rolls[0].repeats > 1:
        raise NotationError(Code.ONE_ROLL_ONLY, Span(rolls[0].span.start, rolls[-1].span.end))
    return rolls[0]


def looks_like_notation(text: str) -> bool:
    """Whether it is notation, even if meaningless, or could become so by typing on: `{1d8!, 1d`."""
    try:
        parse_text(text)
    except NotationError as error:
        if error.code is not Code.UNEXPECTED:
            return error.code is not Code.TOO_LONG
        begun, rest = fold(text[: error.span.start]).text, fold(text[error.span.start :]).text
        return bool(_DIE_OR_BRACKET.search(begun)) and any(word.startswith(rest) for word in _WORDS)
    return True
