"""Tabletop dice: typed text to syntax tree to result. The only source of chance."""

from bot.dice.errors import Code, NotationError, Span
from bot.dice.probability import Odds, odds
from bot.dice.results import Degree, Result
from bot.dice.rolling import roll

__all__ = ["Code", "Degree", "NotationError", "Odds", "Result", "Span", "odds", "roll"]
