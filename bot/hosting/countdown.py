"""A moderator's countdown. It only rings: the game never moves on by it."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Countdown:
    ends: float | None = None
    """While it runs."""
    left: int = 0
    """The seconds, while it is paused."""

    @property
    def has_rung(self) -> bool:
        return self.ends is None and not self.left

    def paused(self, now: float) -> "Countdown":
        return self if self.ends is None else Countdown(left=max(0, math.ceil(self.ends - now)))

    def running(self, now: float, extra: int = 0) -> "Countdown":
        return Countdown(ends=now + self.paused(now).left + extra)
