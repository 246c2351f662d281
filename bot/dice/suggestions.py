"""Suggests what refused text may have meant. A suggestion is offered only if all of it rolls."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from bot.dice.chance import SeededDraw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.evaluator import evaluate
from bot.dice.folding import fold
from bot.dice.hints.pieces import at_commas, at_spaces_before_dice, ended_before, parts_of, roll_around
from bot.dice.hints.repairs import repairs
from bot.dice.hints.unquoted import partings
from bot.dice.labels import BEGINS_WITH_DIE
from bot.dice.limits import MAX_NOTATION, MAX_ROLLS
from bot.dice.parser import parse_folded
from bot.dice.source import DiceSource
from bot.dice.syntax import Roll

# Each attempt costs a parse and a roll, so long notation gets none and the attempts are counted.
_LONGEST_MENDED = 100
_ALLOWANCE = 2_500
"""In characters parsed or echoed, and pairs of dice thrown."""
_COST_OF_ATTEMPT, _COST_OF_REWRITING = 20, 100
_MOST_PARTINGS = 3
_MOST_OFFERED = 2


class _Mended(NamedTuple):
    readings: list[str]
    words: Span | None = None
    """What they take for a label."""


def with_suggestions(error: NotationError, text: str) -> NotationError:
    """The error with what the text may have meant, if anything is found."""
    readings, words = _Mender().message(error, text) if len(text) <= MAX_NOTATION else _Mended([])
    error.cures = tuple(readings[:_MOST_OFFERED]) or error.cures
    if readings and words:
        error.code, error.span = Code.UNQUOTED_LABEL, words
        error.args = (error.code, error.span)
    return error


class _Mender:
    def __init__(self) -> None:
        self._allowance = _ALLOWANCE

    def message(self, error: NotationError, text: str, rolls_left: int = MAX_ROLLS) -> _Mended:
        """Mends the roll that the error is in, and then any later one that needs it."""
        if error.code is Code.ROLL_IN_LABEL:
            place, (readings, words) = Span(0, len(text)), _Mended(self._out_of_label(error.span, text))
            mended_up_to = error.span.end - len(text)
        else:
            place, mended_up_to = roll_around(error.span, text), 0
            readings, words = self._roll(error.code, place.of(text), error.span.shifted(-place.start))
        whole = []
        for reading in readings:
            candidate = text[: place.start] + reading + text[place.end :]
            fault = self._tried(candidate)
            if not isinstance(fault, NotationError):
                whole.append(candidate)
            elif rolls_left and fault.span.start >= place.start + len(reading) + mended_up_to:
                whole += self.message(fault, candidate, rolls_left - 1).readings
        return _Mended(whole, words and words.shifted(place.start))

    def _roll(self, code: Code, text: str, span: Span) -> _Mended:
        if len(text) > 2 * _LONGEST_MENDED or self._allowance < 0:
            return _Mended([])
        notation, label, after = parts_of(text)
        repaired = [each + text[len(notation) :] for each in self._repaired(code, notation, span)]
        if code not in (Code.UNEXPECTED, Code.MIXED_DIE_LETTERS):
            return _Mended(repaired)
        if after:
            return _Mended(self._label_last(notation, label, after))
        readings = repaired + self._separated(text)
        return _Mended(readings) if readings or label else self._with_quotes(text)

    def _repaired(self, code: Code, notation: str, span: Span) -> list[str]:
        if len(notation) > _LONGEST_MENDED or span.end > len(notation):
            return []
        self._allowance -= _COST_OF_REWRITING
        return next(filter(None, map(self._that_roll, repairs(code, notation, span))), [])

    def _as_notation(self, notation: str) -> list[str]:
        fault = self._tried(notation)
        return (
            self._repaired(fault.code, notation, fault.span)
            if isinstance(fault, NotationError)
            else [notation]
        )

    def _with_quotes(self, text: str) -> _Mended:
        for notation, label, words in islice(partings(text), _MOST_PARTINGS):
            readings = (f'{each} "{label}"'.lstrip() for each in self._as_notation(notation))
            # Words that come first are a label only if dice follow them.
            if quoted := [each for each in readings if words.start or not notation or self._names_dice(each)]:
                return _Mended(quoted, words)
        return _Mended([])

    def _separated(self, text: str) -> list[str]:
        """Rolls with a comma, a word or only a space between them."""
        pieces = at_commas(text)
        if pieces[1:]:
            mended = list(takewhile(self._names_dice, map(self._only_reading, pieces)))
            return ["; ".join(mended)] if len(mended) == len(pieces) else []
        pieces = at_spaces_before_dice(text)
        return ["; ".join(pieces)] if pieces[1:] and all(map(self._names_dice, pieces)) else []

    def _only_reading(self, text: str) -> str:
        fault = self._tried(text)
        if not isinstance(fault, NotationError):
            return text
        readings = self._roll(fault.code, text, fault.span).readings
        return readings[0] if len(readings) == 1 else ""

    def _label_last(self, before: str, label: str, after: str) -> list[str]:
        """`d20 "hit" +5`, `"hit" d20` and `d20 "hit" d6`."""
        if before and BEGINS_WITH_DIE.match(fold(after).text):
            return [f"{before} {label}; {after}"]
        joined = f"{before} {after}".strip()
        return [f"{each} {label}" for each in self._as_notation(joined) if self._names_dice(each)]

    def _out_of_label(self, span: Span, text: str) -> list[str]:
        before, start = ended_before(span, text)
        return [f"{before}; {text[start:]}"] if self._names_dice(text[start : span.end]) else []

    def _that_roll(self, readings: Iterable[str]) -> list[str]:
        distinct: dict[str, str] = {}
        for reading in readings:
            distinct.setdefault(reading.replace(" ", ""), reading.strip())
        return [
            each for each in distinct.values() if each and not isinstance(self._tried(each), NotationError)
        ]

    def _names_dice(self, text: str) -> bool:
        rolls = self._tried(text)
        return not isinstance(rolls, NotationError) and all(roll.names_die for roll in rolls)

    def _tried(self, text: str) -> tuple[Roll, ...] | NotationError:
        """A trial roll finds what parsing cannot, such as too many dice."""
        self._allowance -= len(text) + _COST_OF_ATTEMPT
        if self._allowance < 0:
            return NotationError(Code.TOO_MUCH_WORK, Span(0, 0))
        draw = SeededDraw(b"trial")
        try:
            rolls, source = parse_folded(fold(text), text), DiceSource(draw)
            for roll in rolls:
                for _ in range(roll.repeats):
                    self._allowance -= len(evaluate(roll, source).expression)
        except NotationError as error:
            return error
        finally:
            self._allowance -= draw.counter // 2
        return rolls
