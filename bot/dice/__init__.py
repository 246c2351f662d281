"""Tabletop dice: typed text to syntax tree to result. The only source of chance."""

from bot.dice.errors import Code, NotationError, Span
from bot.dice.reading import looks_like_notation, parse
from bot.dice.results import Degree, Result
from bot.dice.rolling import Rolled, roll, roll_message, roll_percentile

__all__ = [
    "Code",
    "Degree",
    "NotationError",
    "Result",
    "Rolled",
    "Span",
    "looks_like_notation",
    "parse",
    "roll",
    "roll_message",
    "roll_percentile",
]
