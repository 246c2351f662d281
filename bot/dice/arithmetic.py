"""Operators and functions. Whole numbers stay exact, and every fault is a `NotationError`."""

import math
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_EXPONENT, MAX_VALUE
from bot.dice.syntax import Value

_EXACT_FLOATS = 2**53


def _remainder(left: Value, right: Value) -> Value:
    size = abs(left) % abs(right)
    return -size if left < 0 else size


def _power(base: Value, exponent: Value) -> Value:
    # Judged by its logarithm first: 9**9**9 would take minutes to compute.
    if base and exponent * math.log10(abs(base)) > MAX_EXPONENT + 1:
        raise OverflowError
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    exact = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return base**exponent if exact else math.pow(base, exponent)


def _round(value: Value) -> int:
    below = math.floor(value)
    return below + (value - below >= 0.5)


class Function(NamedTuple):
    compute: Callable[..., Value]
    arity: int | None
    """None for two or more."""

    def takes(self, arguments: int) -> bool:
        return arguments >= 2 if self.arity is None else arguments == self.arity


FUNCTIONS = {
    "floor": Function(math.floor, 1),
    "ceil": Function(math.ceil, 1),
    "round": Function(_round, 1),
    "abs": Function(abs, 1),
    "sqrt": Function(math.sqrt, 1),
    "pow": Function(_power, 2),
    "min": Function(min, None),
    "max": Function(max, None),
}
COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": _remainder,
    "**": _power,
    **{name: function.compute for name, function in FUNCTIONS.items()},
}


def calculate(operation: str, arguments: Sequence[Value], span: Span) -> Value:
    """Applies an operator or a function, given by its name."""
    try:
        value = _OPERATIONS[operation](*arguments)
    except ZeroDivisionError:
        raise NotationError(Code.DIVISION_BY_ZERO, span) from None
    except OverflowError:
        raise NotationError(Code.TOO_LARGE, span, MAX_VALUE) from None
    except ValueError:
        raise NotationError(Code.NOT_REAL, span) from None
    return bounded(value, span)


def bounded(value: Value, span: Span) -> Value:
    """The value, as an `int` if it is whole; refused if it is past the limit."""
    if abs(value) > MAX_VALUE:
        raise NotationError(Code.TOO_LARGE, span, MAX_VALUE)
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_FLOATS:
        return int(value)
    return value


def as_notation(value: Value) -> str:
    """Digits with no exponent, so that an echo can be rolled again."""
    return str(value) if isinstance(value, int) else format(Decimal(repr(value)), "f")
