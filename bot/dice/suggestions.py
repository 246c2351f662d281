"""Suggests what the user may have meant. A suggestion is offered only if it parses."""

import re
import unicodedata
from contextlib import suppress
from itertools import islice

from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold, fold_character
from bot.dice.labels import LABEL_START
from bot.dice.parser import parse_folded
from bot.dice.rewriting import rewritings, second_reading

# Each attempt costs a parse, so long notation gets none and the attempts are counted.
_LONGEST_MENDED = 100
_MOST_ATTEMPTS = 8

_BREAKS = (";", "\n")
# Letters and digits stuck to the notation, like the d1 of "4d6d1 strength", are a slip in it.
_SLIP = re.compile(r"(?<=\S)[^\W\d]{1,2}\d\S* *")
_LABEL_WITHIN = re.compile(rf"([^{QUOTES}]*)(([{QUOTES}]).*\3)([^{QUOTES}]+)")
# What passed for the start of more notation, like the max of "d20 max hp", may begin the words.
_UNFINISHED_WORD = re.compile(r"(?<= )(?:(?:min|max|vs|[tкдد]) +|/)$", re.IGNORECASE)
_ENCLOSED = re.compile(r"^[(\[]([^()\[\]]*)[)\]]?$")
_LEADING_WORDS = re.compile(r"(\D+?):? (\d*[dwкдد][\d%].*)", re.IGNORECASE)


def with_suggestions(error: NotationError, text: str) -> NotationError:
    """The error with whatever suggestions can be found for it."""
    part = _notation_around(error.span, text)
    notation, span = part.of(text), error.span.shifted(-part.start)
    if suggestion := _mended(error.code, notation, span):
        other = second_reading(error.code, notation)
        suggestions = (
            (suggestion, other) if other and other != suggestion and _parses(other) else (suggestion,)
        )
        return NotationError(error.code, span, error.limit, suggestions).within(text, part)
    if error.code is Code.UNEXPECTED:
        return _label_last(error, text) or _with_quotes(error.span, text, part.start) or error
    return error


def _mended(code: Code, notation: str, span: Span) -> str | None:
    # Rewriting would fold a label's letters too.
    if len(notation) > _LONGEST_MENDED or LABEL_START.search(fold(notation).text):
        return None
    attempts = dict.fromkeys(rewritings(code, notation, span))
    attempts.pop(fold(notation).text, None)
    return next(filter(_parses, islice(attempts, _MOST_ATTEMPTS)), None) or None


def _notation_around(span: Span, text: str) -> Span:
    """The notation of the one roll that the span is in."""
    start, end = span.start, span.end
    while start > 0 and fold_character(text[start - 1]) not in _BREAKS:
        start -= 1
    while end < len(text) and fold_character(text[end]) not in (*_BREAKS, *QUOTES):
        if text[end - 1 : end + 1] == " #":
            break
        end += 1
    before, after = text[start : span.start], text[span.end : end]
    return Span(span.start - len(before.lstrip()), span.end + len(after.rstrip()))


def _label_last(error: NotationError, text: str) -> NotationError | None:
    """`d20 "hit" +5` and `"hit" d20`: the label belongs at the end."""
    folded = fold(text[:_LONGEST_MENDED])
    if len(text) > _LONGEST_MENDED or not (parts := _LABEL_WITHIN.fullmatch(folded.text)):
        return None
    before, label, after = (folded.typed_span(*parts.span(name)).of(text) for name in (1, 2, 4))
    suggestion = " ".join(filter(None, (before.strip(), after.strip(" .:"), label)))
    return NotationError(error.code, error.span, cures=(suggestion,)) if _parses(suggestion) else None


def _with_quotes(culprit: Span, text: str, start: int) -> NotationError | None:
    """Takes the words after the notation that begins at `start`, or else those before it, for a label."""
    end = culprit.end
    while end < len(text) and fold_character(text[end]) not in _BREAKS:
        end += 1
    line, split = text[start:end].rstrip(), culprit.start - start
    notation: str | None
    if slip := _SLIP.match(line, split):
        split = slip.end()
        notation = _mended(Code.UNEXPECTED, line[:split].rstrip(), culprit.shifted(-start))
        words = Span(split, len(line))
    elif split == 0 and (leading := _LEADING_WORDS.fullmatch(line)):
        notation, words = leading[2], Span(*leading.span(1))
    else:
        if earlier := _UNFINISHED_WORD.search(line, 0, split):
            split = earlier.start()
        notation, words = line[:split].rstrip(" -–—"), Span(split, len(line))
    label = _ENCLOSED.sub(r"\1", words.of(line).strip("-–—:,#/ "))
    if notation is None or len(notation) > _LONGEST_MENDED or not _reads_as_words(label):
        return None
    # A label without notation can only be a whole message.
    if (
        not _parses(notation)
        or (not notation and text[:start].strip())
        or LABEL_START.search(fold(notation).text)
    ):
        return None
    suggestion = f'{notation} "{label}"'.lstrip()
    return NotationError(Code.UNQUOTED_LABEL, words, cures=(suggestion,)).within(text, Span(start, end))


def _reads_as_words(text: str) -> bool:
    folded = fold(text).text
    if not folded or folded[0] in "+*/" + QUOTES or '"' in folded or "]" in folded:
        return False
    # Letters or emoji: neither ½ nor ≠ is a word.
    return any(unicodedata.category(character).startswith(("L", "So")) for character in folded)


def _parses(text: str) -> bool:
    with suppress(NotationError):
        return bool(parse_folded(fold(text), text))
    return False
