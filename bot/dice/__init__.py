"""Tabletop dice: typed text to syntax tree to result. The only source of chance."""

from bot.dice.choices import Options, ask, read_options
from bot.dice.errors import Code, NotationError, Span
from bot.dice.initiative import Turn, roll_initiative
from bot.dice.lists import split_names
from bot.dice.panel import Button, read_panel
from bot.dice.probability import Odds, odds
from bot.dice.reading import looks_like_notation, parse
from bot.dice.results import Degree, Result
from bot.dice.rolling import Rolled, roll, roll_message, roll_percentile
from bot.dice.shapes import shape

__all__ = [
    "Button",
    "Code",
    "Degree",
    "NotationError",
    "Odds",
    "Options",
    "Result",
    "Rolled",
    "Span",
    "Turn",
    "ask",
    "looks_like_notation",
    "odds",
    "parse",
    "read_options",
    "read_panel",
    "roll",
    "roll_initiative",
    "roll_message",
    "roll_percentile",
    "shape",
    "split_names",
]
