"""The log of the bot's calls, and the ways in which a test can make one go wrong."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.sandbox.errors import ApiError, too_many_requests
from bot.sandbox.params import Params


@dataclass(eq=False)
class Call:
    method: str
    params: Params
    at: float
    status: int | None = None
    """None while the call is unanswered."""
    error: str | None = None
    result: Any = field(default=None, repr=False)
    fault: "Fault | None" = None

    @property
    def chat_id(self) -> int | None:
        return self.params.chat_id


@dataclass(frozen=True)
class Refuse:
    """Answers with this error, and does nothing."""

    error: ApiError

    @classmethod
    def flood(cls, retry_after: int = 1) -> "Refuse":
        return cls(too_many_requests(retry_after))


class BadGateway:
    """Answers with a proxy's HTML page and status 502, and does nothing."""


class DropConnection:
    """Carries the call out, then hangs up without answering."""


class Hang:
    """Holds calls until `release`, then carries them out. `reached` is set by the first to arrive."""

    def __init__(self) -> None:
        self.reached = asyncio.Event()
        self.released = asyncio.Event()

    def release(self) -> None:
        self.released.set()


@dataclass(frozen=True)
class Delay:
    """Carries the call out after that long on the world's clock: a round trip, or a flood limit's hold."""

    seconds: float


Fault = Refuse | BadGateway | DropConnection | Hang | Delay


@dataclass
class _Rule:
    fault: Fault
    method: str | None
    chat_id: int | None
    times_left: float

    def matches(self, call: Call) -> bool:
        method_matches = call.method == self.method if self.method else call.method != "getUpdates"
        return method_matches and self.chat_id in (None, call.chat_id)


class Faults:
    def __init__(self) -> None:
        self.hook: Callable[[Call], Fault | None] | None = None
        """Asked about each call that no rule claims."""
        self._rules: list[_Rule] = []

    def add(
        self, fault: Fault, method: str | None = None, *, chat_id: int | None = None, times: int | None = 1
    ) -> None:
        """With no method, any but `getUpdates` is hit. With `times=None` the rule holds until `clear`."""
        self._rules.append(_Rule(fault, method, chat_id, math.inf if times is None else times))

    def clear(self) -> None:
        self._rules.clear()
        self.hook = None

    def for_call(self, call: Call) -> Fault | None:
        self._rules = [rule for rule in self._rules if rule.times_left > 0]
        for rule in self._rules:
            if rule.matches(call):
                rule.times_left -= 1
                return rule.fault
        return self.hook(call) if self.hook else None
