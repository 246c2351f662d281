"""Prices each piece of exact work before it is done, so the same notation always takes the same path."""

_ALLOWANCE = 700_000


class TooDearError(Exception):
    """The exact answer is out of reach, and the roll must be sampled."""


class Budget:
    """Counts in steps, each about a microsecond of a modest processor."""

    def __init__(self) -> None:
        self._left: float = _ALLOWANCE

    def affords(self, steps: float) -> bool:
        return steps <= self._left

    def spend(self, steps: float) -> None:
        if not self.affords(steps):
            raise TooDearError
        self._left -= steps
