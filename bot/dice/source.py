"""Throws dice, and refuses more work than a roll and a message may ask for."""

import os
from functools import cache

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_DICE, MAX_MESSAGE_DICE, MAX_STEPS
from bot.dice.results import FATE, Die

_BYTE_VALUES = 256
_LARGEST_TABULATED = 100


class DiceSource:
    """One message's source of dice."""

    __slots__ = ("_draw", "_in_message", "_in_roll", "_steps")

    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._in_roll = self._in_message = self._steps = 0

    def begin_message(self) -> None:
        """Allows another message's dice. Those thrown so far become steps, which bounds the whole."""
        self._steps += self._in_message
        self._in_message = 0

    def begin_roll(self) -> None:
        self._in_roll = 0

    def count_steps(self, steps: int, span: Span) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise NotationError(Code.TOO_MUCH_WORK, span)

    def throw(self, count: int, sides: int, span: Span, again: bool = False) -> list[Die]:
        """A die thrown `again` is one that the roll has already."""
        if not again:
            self._in_roll += count
            if self._in_roll > MAX_DICE:
                raise NotationError(Code.TOO_MANY_DICE, span, MAX_DICE)
        self._in_message += count
        if self._in_message > MAX_MESSAGE_DICE:
            raise NotationError(Code.TOO_MANY_DICE_IN_ALL, span, MAX_MESSAGE_DICE)
        if self._draw is not system_draw or sides > _LARGEST_TABULATED:
            return [_die(sides, self._draw(sides or 3)) for _ in range(count)]
        # The same generator as `system_draw`, asked once for the whole pool: a byte for each die.
        table = _dice_by_byte(sides)
        dice: list[Die] = []
        while missing := count - len(dice):
            for byte in os.urandom(missing):
                if die := table[byte]:
                    dice.append(die)
        return dice


def _die(sides: int, drawn: int) -> Die:
    face = drawn - 2 if sides == FATE else drawn
    return Die(sides, face, face)


@cache
def _dice_by_byte(sides: int) -> list[Die | None]:
    """Every face has as many bytes as the next. The bytes left over, which would bias it, have none."""
    faces = [_die(sides, drawn) for drawn in range(1, (sides or 3) + 1)]
    each, left_over = divmod(_BYTE_VALUES, len(faces))
    return [*faces * each, *[None] * left_over]
