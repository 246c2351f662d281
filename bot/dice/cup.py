"""Throws dice, and refuses more work than a roll and a message may ask for."""

import secrets

from bot.dice.chance import Draw, system_draw
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_DICE, MAX_MESSAGE_DICE, MAX_STEPS
from bot.dice.results import FATE, Die


class Cup:
    """One message's source of dice."""

    __slots__ = ("_draw", "_in_message", "_in_roll", "_steps")

    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._in_roll = self._in_message = self._steps = 0

    def begin_roll(self) -> None:
        self._in_roll = 0

    def count_steps(self, dice: int, span: Span) -> None:
        """Charges for a modifier that is about to judge so many dice."""
        self._steps += dice
        if self._steps > MAX_STEPS:
            raise NotationError(Code.TOO_MANY_MODIFIERS, span)

    def throw(self, count: int, sides: int, span: Span) -> list[Die]:
        self._in_roll += count
        self._in_message += count
        if self._in_roll > MAX_DICE:
            raise NotationError(Code.TOO_MANY_DICE, span, MAX_DICE)
        if self._in_message > MAX_MESSAGE_DICE:
            raise NotationError(Code.TOO_MANY_DICE_IN_ALL, span, MAX_MESSAGE_DICE)
        if sides == FATE:
            return [Die(FATE, face - 2, face - 2) for face in self._faces(count, 3)]
        return [Die(sides, face, face) for face in self._faces(count, sides)]

    def _faces(self, count: int, sides: int) -> list[int]:
        if self._draw is not system_draw:
            return [self._draw(sides) for _ in range(count)]
        # One request to the system for the whole pool: the digits of a uniform number are uniform.
        number = secrets.randbelow(sides**count)
        faces = []
        for _ in range(count):
            number, digit = divmod(number, sides)
            faces.append(digit + 1)
        return faces
