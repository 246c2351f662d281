"""Prices each piece of exact work before it is done, so the same notation always takes the same path."""

from bot.dice.limits import MAX_DICE

NEGLIGIBLE = 1e-9
"""A chance so small that odds which leave it out still count as exact."""
CUT_OFF = NEGLIGIBLE / MAX_DICE / 2
"""What one cut may leave out. There is at most one in each die's chain, and one as each die is added."""
_ALLOWANCE = 700_000


class TooCostlyError(Exception):
    """The exact answer is out of reach, and the roll must be sampled."""


class Budget:
    """Counts in steps, each about a microsecond of a modest processor."""

    def __init__(self, *, cuts_tails: bool = False) -> None:
        """Only a roll that explodes `cuts_tails`. Its odds say so."""
        self.cuts_tails = cuts_tails
        self._left: float = _ALLOWANCE

    def affords(self, steps: float) -> bool:
        return steps <= self._left

    def spend(self, steps: float) -> None:
        if not self.affords(steps):
            raise TooCostlyError
        self._left -= steps
