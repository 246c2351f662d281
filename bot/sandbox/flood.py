"""Telegram's flood limits, which sends and edits share."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from bot.clock import Clock
from bot.sandbox.errors import too_many_requests

# Keeps rounding from refusing a message that is sent at exactly the allowed moment.
_TOLERANCE = 1e-3


@dataclass
class _Rate:
    """A steady rate that tolerates a burst."""

    per_second: int
    burst: int
    paid_until: float = 0.0

    def wait(self, now: float) -> float:
        return self.paid_until - now - (self.burst - 1) / self.per_second

    def spend(self, now: float) -> None:
        self.paid_until = max(self.paid_until, now) + 1 / self.per_second


class _Window:
    """So many in any stretch of so many seconds."""

    def __init__(self, count: int, seconds: int) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=count)

    def wait(self, now: float) -> float:
        return self._times[0] + self._seconds - now if len(self._times) == self._times.maxlen else 0

    def spend(self, now: float) -> None:
        self._times.append(now)


class FloodControl:
    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self.enabled = enabled
        self.refusals = 0
        """The 429s given so far, not counting injected ones."""
        self._clock = clock
        self._overall = _Rate(per_second=30, burst=35)
        self._chats: dict[int, _Rate] = defaultdict(lambda: _Rate(per_second=1, burst=10))
        self._groups: dict[int, _Window] = defaultdict(lambda: _Window(count=20, seconds=60))

    def admit(self, chat_id: int | None) -> None:
        """Counts one message, or refuses it. With no chat, only the overall limit applies."""
        if not self.enabled:
            return
        limits: list[_Rate | _Window] = [self._overall]
        if chat_id:
            limits += [self._chats[chat_id], self._groups[chat_id]] if chat_id < 0 else [self._chats[chat_id]]
        now = self._clock.now()
        wait = max(limit.wait(now) for limit in limits) - _TOLERANCE
        if wait > 0:
            self.refusals += 1
            raise too_many_requests(math.ceil(wait))
        for limit in limits:
            limit.spend(now)
