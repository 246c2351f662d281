"""Adds independent numbers. Whole ones that lie close together are added a row at a time."""

import math
import operator
from collections.abc import Sequence
from itertools import accumulate, chain, groupby, repeat
from typing import cast

from bot.dice.probability.budget import CUT_OFF, Budget
from bot.dice.probability.weights import Weights, certain
from bot.dice.syntax import Value

_Row = list[int]
"""The weights of consecutive whole numbers."""
_SPARSEST_ROW = 8


def is_whole(numbers: Weights[Value]) -> bool:
    return set(map(type, numbers.of)) <= {int}


def total_of(parts: Sequence[Weights[Value]], budget: Budget) -> Weights[Value]:
    if len(parts) == 1:
        return parts[0]
    budget.spend(sum(map(len, parts)) / 2)
    if parts and all(map(_fills_a_row, parts)):
        return _total_by_rows(cast(Sequence[Weights[int]], parts), budget)
    total: Weights[Value] = certain(0)
    for part in parts:
        total = total.combine(part, operator.add, budget, steps=0.4)
    return total


def _fills_a_row(part: Weights[Value]) -> bool:
    return bool(part) and is_whole(part) and max(part.of) - min(part.of) < _SPARSEST_ROW * len(part)


def _total_by_rows(parts: Sequence[Weights[int]], budget: Budget) -> Weights[Value]:
    rows = [[part.of.get(value, 0) for value in range(min(part.of), max(part.of) + 1)] for part in parts]
    # The longest row goes first, and all its kind are added at once where that is quicker.
    longest = max(rows, key=len)
    count, others = rows.count(longest), [row for row in rows if row != longest]
    if set(longest) == {1}:
        total, rows = _fair_dice(count, len(longest), budget), others
    elif budget.cuts_tails and count * (count - 1) * _runs(longest) > 2 * len(longest):
        total, rows = _exploding_dice(count, longest, budget), others
    else:
        total = [1]
    bits = sum(part.whole.bit_length() for part in parts)
    _pay_for_rows(len(total), rows, bits, budget)
    for row in rows:
        total = _convolved(total, row)
    whole = math.prod(part.whole for part in parts)
    lowest = sum(min(part.of) for part in parts)
    return Weights({value: weight for value, weight in enumerate(total, lowest) if weight}, whole)


def _fair_dice(count: int, sides: int, budget: Budget) -> _Row:
    """The coefficients of f = ((1 - x^sides) / (1 - x))^count, by the recurrence that f'/f gives."""
    if count == 1:
        return [1] * sides
    top = count * (sides - 1)
    budget.spend(top / 2 * (1 + count * sides.bit_length() / 1_000))
    row = [0] * sides + [1]
    for k in range(1, top // 2 + 1):
        rising = (count + k - 1) * row[-1] + (top + sides + 1 - k) * row[-sides - 1]
        row.append((rising - (count * sides + sides - k) * row[-sides]) // k)
    half = row[sides:]
    return half + half[: top + 1 - len(half)][::-1]


def _exploding_dice(count: int, row: _Row, budget: Budget) -> _Row:
    """The same recurrence for any row. It stops where all higher totals together are negligible.

    Those are most of the totals, since they need several long chains at once. The last takes their weight.
    """
    first, *rest = row
    scaled = [(count + 1) * place * weight for place, weight in enumerate(rest, 1)]
    whole = sum(row) ** count
    steps = 0.2 + whole.bit_length() * sum(row).bit_length() / 200_000
    total = [first**count]
    left = whole - total[0]
    while left / whole > CUT_OFF:
        k = len(total)
        budget.spend(3 + min(k, len(rest)) * steps)
        rising = sum(map(operator.mul, scaled, reversed(total)))
        falling = sum(map(operator.mul, rest, reversed(total)))
        total.append((rising - k * falling) // (k * first))
        left -= total[-1]
    total[-1] += left
    return total


def _pay_for_rows(length: int, rows: Sequence[_Row], bits: int, budget: Budget) -> None:
    cells = 0
    for row in rows:
        length += len(row) - 1
        cells += length * (1 + 2 * _runs(row))
    budget.spend(cells * (0.15 + bits / 6_000) + length / 5)


def _runs(row: _Row) -> int:
    return sum(1 for weight, _ in groupby(row) if weight)


def _convolved(total: _Row, row: _Row) -> _Row:
    """Multiplies by the row's differences, which are nearly all zero for dice, then sums them up again."""
    length = len(total) + len(row) - 1
    changes = [0] * length
    for place, step in enumerate(map(operator.sub, chain(row, [0]), chain([0], row))):
        if step:
            changes[place : place + len(total)] = map(
                operator.add, changes[place : place + len(total)], map(operator.mul, total, repeat(step))
            )
    return list(accumulate(changes))
