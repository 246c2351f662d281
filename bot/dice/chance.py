"""The only source of chance: fresh from the operating system, or repeatable from a seed."""

import hmac
import secrets
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")

Draw = Callable[[int], int]
"""Rolls one die: takes its number of sides and returns a face from 1 to that number."""

SEED_BYTES = 32
_BLOCK_VALUES = 1 << 256


def system_draw(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@dataclass(slots=True)
class SeededDraw:
    """A `Draw` that expands a seed by HMAC-SHA256. Store `counter` to go on where it stopped."""

    seed: bytes
    counter: int = 0

    def __call__(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour the low faces.
        unbiased = _BLOCK_VALUES - _BLOCK_VALUES % sides
        while True:
            block = int.from_bytes(hmac.digest(self.seed, self.counter.to_bytes(8), "sha256"))
            self.counter += 1
            if block < unbiased:
                return block % sides + 1


def choose(options: Sequence[T], draw: Draw) -> T:
    return options[draw(len(options)) - 1]


def choose_by_weight(weights: Mapping[T, int], draw: Draw) -> T:
    return list(weights)[bisect_left(list(accumulate(weights.values())), draw(sum(weights.values())))]


def shuffled(items: Iterable[T], draw: Draw) -> list[T]:
    """Fisher-Yates, from the last place down."""
    deck = list(items)
    for last in range(len(deck) - 1, 0, -1):
        other = draw(last + 1) - 1
        deck[last], deck[other] = deck[other], deck[last]
    return deck
