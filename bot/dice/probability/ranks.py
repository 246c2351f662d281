"""Keeps and drops among many like dice, by icepool, which need not list every hand."""

from collections.abc import Mapping
from typing import Any

from bot.dice.probability.budget import Budget
from bot.dice.probability.weights import Weights
from bot.dice.syntax import Value

# icepool recurses once for each face.
_MOST_FACES = 200


def total_kept(
    die: Weights[Value], count: int, kept: range, worth: Mapping[Value, Value], budget: Budget
) -> Weights[Value] | None:
    """The worth of the dice at the `kept` ranks, highest first; None where this way does not serve."""
    if not kept or not 0 < len(die) <= _MOST_FACES or not all(type(each) is int for each in worth.values()):
        return None
    reach = min(kept.stop, count - kept.start)
    sums = min(len(kept) * (max(worth.values()) - min(worth.values())), len(die) ** len(kept))
    size = 1.5 + count * die.whole.bit_length() / 2_000
    steps = size * len(die) * reach * count * (sums / 12 + 4) + 5 * len(die) ** 2
    if not budget.affords(steps):
        return None
    budget.spend(steps)

    # Imported late: it is slow to load, and most rolls do without it.
    import icepool  # type: ignore[import-untyped]

    class Worth(icepool.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, *_: Any, **__: Any) -> Value:
            return 0

        def next_state(self, state: Any, order: Any, outcome: Any, /, *counts: int) -> Any:
            return state + counts[0] * worth[outcome]

    pool = icepool.Die(dict(die.of)).pool(count)
    total = Worth().evaluate(pool[count - kept.stop : count - kept.start])
    rolled = sum(die.of.values()) ** count
    weights = {value: weight * rolled // total.denominator() for value, weight in total.items()}
    return Weights(weights, die.whole**count)
