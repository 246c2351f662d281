"""/random: a d100, or a number from a range as other bots take it: `10`, `5-10`, `5 10`."""

import re

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import QUOTES, fold
from bot.dice.limits import MAX_SIDES
from bot.dice.reading import parse
from bot.dice.rolling import Rolled, roll_message

_RANGE = re.compile(
    rf"""
    \ * (?: (?P<range> (?:(?:from|von|del?|от|від|ад|از)\ +)?
        (?: (?P<low>-?\d{{1,30}}) (?:\ *(?:-|\.\.+|to|bis|al?|до|да|تا)\ *|,\ +|\ +) )?
        (?P<high>-?\d{{1,30}}) ) )?
    (?= \ *(?:[{QUOTES}]|$) | (?:^|\ +)\# )
    """,
    re.VERBOSE,
)


def range_notation(low: int, high: int) -> str:
    """Dice that give every whole number from the one to the other alike."""
    return f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")


def roll_random(text: str, draw: Draw = system_draw) -> tuple[Rolled, ...]:
    """A label may follow. Text that names its own dice is rolled as it stands."""
    folded = fold(text)
    found = _RANGE.match(folded.text)
    if found is None:
        if not (first := parse(text)[0]).names_die:
            raise NotationError(Code.UNEXPECTED, first.span)
        return roll_message(text, draw)
    span = Span(0, folded.places[found.end()])
    low, high = int(found["low"] or 1), int(found["high"] or 100)
    if found["low"] and low > high:
        low, high = high, low
    if not 0 <= high - low < MAX_SIDES:
        raise NotationError(Code.NO_SIDES if high < low else Code.TOO_MANY_SIDES, span, MAX_SIDES)
    notation = range_notation(low, high) + " "
    try:
        return roll_message(notation + text[span.end :], draw)
    except NotationError as error:
        place = Span(*(max(index - len(notation), 0) + span.end for index in error.span))
        raise NotationError(error.code, place, error.limit) from None
