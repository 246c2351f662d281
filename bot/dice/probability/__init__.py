"""The chances of a roll: exact where that is affordable, otherwise sampled by the roller."""

from bot.dice.probability.distribution import Odds
from bot.dice.probability.query import odds
from bot.dice.probability.summary import Bar, Summary, summarise

__all__ = ["Bar", "Odds", "Summary", "odds", "summarise"]
