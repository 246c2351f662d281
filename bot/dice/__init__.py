"""Tabletop dice: typed text to syntax tree to result. The only source of chance."""

from importlib import import_module
from typing import TYPE_CHECKING

from bot.dice.errors import Code, NotationError, Span
from bot.dice.results import Degree, Result
from bot.dice.rolling import roll

__all__ = ["Code", "Degree", "NotationError", "Odds", "Result", "Span", "odds", "roll"]

if TYPE_CHECKING:
    from bot.dice.probability import Odds, odds
else:

    def __getattr__(name: str) -> object:
        """Loads the odds when they are first asked for, so that a roll in the terminal need not."""
        if name not in ("Odds", "odds"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("bot.dice.probability"), name)
