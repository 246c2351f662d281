"""The kinds of thing that a player types after a game's word. A system's fields are annotated with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Protocol

from lark import Token

from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_DICE

LARGEST = 999
"""Of a skill, a target or a modifier."""


class Argument(Protocol):
    @property
    def syntax(self) -> str:
        """A Lark rule."""

    def read(self, tokens: Sequence[Token]) -> object: ...


@dataclass(frozen=True)
class Whole:
    least: int
    most: int = LARGEST
    step: int = 1
    syntax: ClassVar[str] = "NUMBER"

    def read(self, tokens: Sequence[Token]) -> int:
        [digits] = tokens
        allowed = range(self.least, self.most + 1, self.step)
        if not digits.isdecimal() or int(digits) not in allowed:
            raise NotationError(Code.SYSTEM_NUMBER, span_of(tokens), allowed=allowed)
        return int(digits)


@dataclass(frozen=True)
class Count:
    """A number of dice."""

    least: int = 1
    syntax: ClassVar[str] = "NUMBER"

    def read(self, tokens: Sequence[Token]) -> int:
        if float(tokens[0]) > MAX_DICE:
            raise NotationError(Code.TOO_MANY_DICE, span_of(tokens), MAX_DICE)
        return Whole(self.least, MAX_DICE).read(tokens)


@dataclass(frozen=True)
class Named:
    """A word with a number of dice after it, or alone for one die: `b2`, `b`."""

    words: str

    @property
    def syntax(self) -> str:
        return f"({self.words}) NUMBER?"

    def read(self, tokens: Sequence[Token]) -> int:
        return Count(0).read(tokens[1:]) if tokens[1:] else 1


@dataclass(frozen=True)
class Letters:
    """Dice by their letters, each with an optional number before it: `ggy`, `2g1y`."""

    letters: str

    @property
    def syntax(self) -> str:
        choices = " | ".join(f'"{letter}"' for letter in self.letters)
        return f"(NUMBER? ({choices}))+"

    def read(self, tokens: Sequence[Token]) -> str:
        spelled, count = "", 1
        for token in tokens:
            if token.type == "NUMBER":
                count = Count().read([token])
            else:
                spelled, count = spelled + token * count, 1
        if len(spelled) > MAX_DICE:
            raise NotationError(Code.TOO_MANY_DICE, span_of(tokens), MAX_DICE)
        return spelled


@dataclass(frozen=True)
class Flag:
    syntax: str

    def read(self, tokens: Sequence[Token]) -> bool:
        return True


class _Sum:
    syntax = "(ADDITIVE NUMBER)+"

    def read(self, tokens: Sequence[Token]) -> int:
        terms = zip(tokens[::2], tokens[1::2], strict=True)
        total = sum(Whole(0).read([digits]) * (-1 if sign == "-" else 1) for sign, digits in terms)
        if abs(total) > LARGEST:
            raise NotationError(Code.SYSTEM_NUMBER, span_of(tokens), allowed=range(-LARGEST, LARGEST + 1))
        return total


class _Advantage:
    syntax = "ADVANTAGE"

    def read(self, tokens: Sequence[Token]) -> int:
        return -1 if tokens[0].startswith("dis") else 1


Modifier = Annotated[int, _Sum()]
"""Signed numbers, added up: `+2`, `+3-1`."""
Advantage = Annotated[int, _Advantage()]
"""1 for `adv`, -1 for `dis`."""


def span_of(tokens: Sequence[Token]) -> Span:
    start, end = tokens[0].start_pos, tokens[-1].end_pos
    assert start is not None and end is not None
    return Span(start, end)
