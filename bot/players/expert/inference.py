"""From weights on the possible hostile teams to each seat's chance of being in the team.

It knows nothing of Mafia, and counts seats from 0. It works on teams that lack one member: weighing every
way to complete one is both a step of the enumeration and a step of the Gibbs sampler. Weights are only
multiplied, divided and added, so the result is the same on every machine.
"""

import hashlib
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import comb
from operator import mul
from typing import NamedTuple

SAMPLES = 120
"""Where there are no more incomplete teams than this, all are weighed."""
_WARM_UP_ROUNDS = 2


class Likelihood(NamedTuple):
    """Of what one seat did about another, for each of the four cases."""

    neither: float
    only_target: float
    only_actor: float
    both: float


@dataclass(slots=True)
class Evidence:
    """A team's weight is the product of its members' odds, of their pairs' weights and of each group's."""

    size: int
    odds: list[float]
    """0 rules a seat out. Every other weight must be above 0."""
    certain: list[int] = field(default_factory=list)
    pairs: dict[int, list[float]] = field(default_factory=dict)
    groups: list[tuple[frozenset[int], Sequence[float]]] = field(default_factory=list)
    """Some seats, and a weight for each number of them that may be in the team."""

    def weigh_pair(self, actor: int, target: int, likelihood: Likelihood) -> None:
        neither, only_target, only_actor, both = likelihood
        self.odds[actor] *= only_actor / neither
        self.odds[target] *= only_target / neither
        together = both * neither / (only_actor * only_target)
        for one, other in ((actor, target), (target, actor)):
            if one not in self.pairs:
                self.pairs[one] = [1.0] * len(self.odds)
            self.pairs[one][other] *= together

    def completions(self, team: Sequence[int]) -> list[float]:
        """By how much each seat would multiply this team's weight by joining it."""
        weights = self.odds.copy()
        for member in team:
            if member in self.pairs:
                weights = list(map(mul, weights, self.pairs[member]))
            weights[member] = 0
        for seats, by_count in self.groups:
            count = len(seats.intersection(team))
            if count < len(seats) and (change := by_count[count + 1] / by_count[count]) != 1:
                for seat in seats:
                    weights[seat] *= change
        return weights


_Row = tuple[Sequence[int], list[float]]
"""An incomplete team, and the weight of each way to complete it."""


class Teams:
    """The teams that the evidence allows: all of them, or a sample."""

    def __init__(self, evidence: Evidence, samples: int = SAMPLES) -> None:
        self._evidence = evidence
        self._open = [
            seat for seat, odds in enumerate(evidence.odds) if odds and seat not in evidence.certain
        ]
        self._vacant = max(0, min(evidence.size - len(evidence.certain), len(self._open)))
        self._rows: list[_Row] = []
        self.exact = not self._vacant or comb(len(self._open), self._vacant - 1) <= samples
        if self._vacant:
            self._rows += self._all(evidence.certain, 1, 0) if self.exact else self._sample(samples)

    def chances(self, innocent: int | None = None) -> list[float]:
        """Each seat's. Taking one seat for innocent lets all who know no more than that share the work."""
        rows = [weights for team, weights in self._rows if innocent not in team]
        totals = [float(sum(column)) for column in zip(*rows, strict=True)] or [0.0] * len(
            self._evidence.odds
        )
        if innocent is not None:
            totals[innocent] = 0
        scale = self._vacant / (sum(totals) or 1)
        certain = self._evidence.certain
        return [1 if seat in certain else min(1, total * scale) for seat, total in enumerate(totals)]

    def _all(self, team: list[int], weight: float, start: int) -> Iterator[_Row]:
        weights = self._evidence.completions(team)
        if len(team) + 1 == len(self._evidence.certain) + self._vacant:
            yield team, [weight * each for each in weights]
            return
        for after, seat in enumerate(self._open[start:], start + 1):
            yield from self._all([*team, seat], weight * weights[seat], after)

    def _sample(self, samples: int) -> Iterator[_Row]:
        """Each member in turn gives up their place, and it is drawn anew."""
        evidence, vacant = self._evidence, self._vacant
        members = sorted(self._open, key=evidence.odds.__getitem__)[-vacant:]
        warm_up = _WARM_UP_ROUNDS * vacant
        for step, luck in enumerate(_fractions(warm_up + samples - samples % vacant, evidence.odds)):
            del members[0]
            team = [*evidence.certain, *members]
            weights = evidence.completions(team)
            running = list(accumulate(weights))
            total = running[-1]
            members.append(bisect_right(running, luck * total))
            if step >= warm_up:
                yield team, [each / total for each in weights]


def _fractions(count: int, seed: Sequence[float]) -> list[float]:
    """From 0 up to 1. The same evidence gives the same sample."""
    noise = hashlib.shake_128(struct.pack(f"<{len(seed)}d", *seed)).digest(2 * count)
    return [each / 65536 for each in struct.unpack(f"<{count}H", noise)]
