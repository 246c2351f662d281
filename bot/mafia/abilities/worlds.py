"""The worlds of a quantum game that are still possible.

A world says which seat holds each part: the seer's, then each wolf's by rank. Written as the digits of
one number, those seats give the world a bit, so that a set of worlds is an integer and a rule is a few
bitwise operations. A game saves only its observations, and the sets are worked out again from them.
Seats count from 0 here.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple, Self, assert_never

SEER = 0
"""A part. The wolves' parts follow it, and the last is a villager's."""


class Observed(IntEnum):
    """Saved games hold these numbers."""

    WOLF = 1  # as the seer, the seat found the other to be one
    HUMAN = 2
    ATTACK = 3
    OUT = 4
    PART = 5  # the seat has the part whose number is `other`


class Observation(NamedTuple):
    kind: Observed
    seat: int
    other: int = 0


def wolves_among(players: int) -> int:
    return 1 + (players > 6) + (players > 11)


@dataclass(frozen=True, slots=True)
class Worlds:
    left: int
    parts: tuple[tuple[int, ...], ...]
    """By seat, then by part: the worlds in which that seat has that part."""
    wolf: tuple[int, ...]
    """By seat: the worlds in which it is a wolf."""
    alive: tuple[int, ...]
    """By seat: the worlds in which it lives."""
    pack: tuple[int, ...]
    """The living wolves' parts, by rank. Wolves only ever die in public, so all worlds agree on them."""

    def as_seer(self, seat: int) -> int:
        return self.left & self.alive[seat] & self.parts[seat][SEER]

    def as_top_wolf(self, seat: int) -> int:
        return self.left & self.parts[seat][self.pack[0]] if self.pack else 0

    def living(self, seat: int) -> int:
        return self.left & self.alive[seat]

    def at_parity(self) -> int:
        """The worlds with no more living humans than wolves."""
        more_than = [0] * (2 * len(self.pack) + 1)
        """By count: the worlds in which more than so many of the seats so far live."""
        for alive in self.alive:
            more_than = [
                already | (one_short & alive)
                for already, one_short in zip(more_than, [self.left, *more_than], strict=False)
            ]
        return self.left & ~more_than[-1]

    def after(self, observation: Observation) -> Self:
        kind, seat, other = observation.kind, observation.seat, observation.other
        match kind:
            case Observed.WOLF:
                return self._without(self.as_seer(seat) & ~self.wolf[other])
            case Observed.HUMAN:
                return self._without(self.as_seer(seat) & self.wolf[other])
            case Observed.ATTACK:
                attacking = self.as_top_wolf(seat)
                return self._without(attacking & self.wolf[other])._dead_in(attacking, other)
            case Observed.OUT:
                # Whoever goes out was alive to do so, unless they were already dead in every world.
                return replace(self, left=self.living(seat) or self.left)._dead_in(self.left, seat)
            case Observed.PART:
                pack = tuple(part for part in self.pack if part != other or self.living(seat))
                return replace(self, left=self.left & self.parts[seat][other], pack=pack)
            case _:
                assert_never(kind)

    def _without(self, worlds: int) -> Self:
        return replace(self, left=self.left & ~worlds)

    def _dead_in(self, worlds: int, seat: int) -> Self:
        return replace(self, alive=(*self.alive[:seat], self.alive[seat] & ~worlds, *self.alive[seat + 1 :]))


def worlds_after(players: int, observations: Iterable[Observation]) -> Worlds:
    return reduce(Worlds.after, observations, _all_worlds(players))


@cache
def _all_worlds(players: int) -> Worlds:
    digits = 1 + wolves_among(players)
    held = [[_with_digit(players, digits, part, seat) for part in range(digits)] for seat in range(players)]
    clashes = (one & other for parts in held for one, other in combinations(parts, 2))
    left = (1 << players**digits) - 1 & ~reduce(or_, clashes)
    return Worlds(
        left,
        parts=tuple((*parts, left & ~reduce(or_, parts)) for parts in held),
        wolf=tuple(reduce(or_, parts[SEER + 1 :]) for parts in held),
        alive=(left,) * players,
        pack=tuple(range(SEER + 1, digits)),
    )


def _with_digit(base: int, digits: int, place: int, value: int) -> int:
    """A bit for each number that has this digit in this place."""
    period = "".join(str(int(digit == value)) * base**place for digit in reversed(range(base)))
    return int(period * base ** (digits - place - 1), 2)
