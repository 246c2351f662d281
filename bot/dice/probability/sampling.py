"""Estimates a distribution by rolling it with the real roller."""

import time
from collections import Counter
from collections.abc import Callable

from bot.dice.errors import NotationError
from bot.dice.probability.weights import T, Weights

_MOST_ROLLS = 20_000
_FEWEST_ROLLS = 10
_HOPELESS_AFTER = 500


def sample(roll_once: Callable[[], T], seconds: float) -> Weights[T]:
    """If every roll is refused, raises the last refusal."""
    seen: Counter[T] = Counter()
    deadline = time.monotonic() + seconds
    for rolls in range(1, _MOST_ROLLS + 1):
        out_of_time = rolls >= _FEWEST_ROLLS and time.monotonic() > deadline
        try:
            seen[roll_once()] += 1
        except NotationError:
            if not seen and (out_of_time or rolls >= _HOPELESS_AFTER):
                raise
        if out_of_time:
            break
    return Weights(dict(seen), rolls)
