"""Estimates a distribution by rolling it with the real roller."""

import time
from collections import Counter

from bot.dice.chance import Draw
from bot.dice.errors import NotationError
from bot.dice.evaluator import evaluate
from bot.dice.probability.weights import Weights
from bot.dice.results import Degree
from bot.dice.source import DiceSource
from bot.dice.syntax import Roll, Value

_MOST_ROLLS = 20_000
_FEWEST_ROLLS = 10
_HOPELESS_AFTER = 500


def sample(roll: Roll, draw: Draw, seconds: float) -> tuple[Weights[Value], Weights[Degree] | None]:
    """The totals and, for a check, the degrees. If every roll is refused, raises the last refusal."""
    totals: Counter[Value] = Counter()
    degrees: Counter[Degree] = Counter()
    deadline = time.monotonic() + seconds
    for rolls in range(1, _MOST_ROLLS + 1):
        out_of_time = rolls >= _FEWEST_ROLLS and time.monotonic() > deadline
        try:
            result = evaluate(roll, DiceSource(draw))
        except NotationError:
            if not totals and (out_of_time or rolls >= _HOPELESS_AFTER):
                raise
        else:
            totals[result.total] += 1
            if degree := result.degree:
                degrees[degree] += 1
        if out_of_time:
            break
    return Weights(dict(totals), rolls), Weights(dict(degrees), rolls) if degrees else None
