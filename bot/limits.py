"""Rate limits over a sliding window."""

import math
from bisect import insort
from collections.abc import Hashable
from enum import Enum, auto

from cachetools import LRUCache

from bot.clock import Clock

_REMEMBERED = 20_000


class Window:
    """At most `count` events in any `seconds`."""

    __slots__ = ("_count", "_seconds", "_times")

    def __init__(self, count: int, seconds: float) -> None:
        self._count = count
        self._seconds = seconds
        self._times: list[float] = []

    def opens_at(self, spare: int = 0) -> float:
        """When one more event fits, leaving room for `spare` others."""
        allowed = self._count - spare
        return self._times[-allowed] + self._seconds if len(self._times) >= allowed else -math.inf

    def room(self, now: float) -> int:
        return self._count - sum(moment + self._seconds > now for moment in self._times)

    def record(self, moment: float) -> None:
        insort(self._times, moment)
        del self._times[: -self._count]


class Verdict(Enum):
    ALLOW = auto()
    WARN = auto()
    IGNORE = auto()


class Throttle:
    """A window for each user. One who floods is warned once, and not again until they have calmed down."""

    def __init__(self, count: int, seconds: float, clock: Clock, *, enabled: bool = True) -> None:
        self._enabled = enabled
        self._count = count
        self._seconds = seconds
        self._clock = clock
        self._windows: LRUCache[Hashable, Window] = LRUCache(_REMEMBERED)
        self._last_refused: LRUCache[Hashable, float] = LRUCache(_REMEMBERED)

    def allows(self, user: Hashable) -> bool:
        return self.judge(user) is Verdict.ALLOW

    def judge(self, user: Hashable, at: float | None = None) -> Verdict:
        """`at` is when they acted, by a clock of the caller's that it then uses for every call."""
        if not self._enabled:
            return Verdict.ALLOW
        now = self._clock.monotonic() if at is None else at
        window = self._windows.setdefault(user, Window(self._count, self._seconds))
        if window.opens_at() <= now:
            window.record(now)
            return Verdict.ALLOW
        warned = now - self._last_refused.get(user, -math.inf) <= self._seconds
        self._last_refused[user] = now
        return Verdict.IGNORE if warned else Verdict.WARN
