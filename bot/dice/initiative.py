"""Rolls a turn order for a list such as `Ann +3, Bo -1, Ogre 2d6`."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.dice.chance import Draw, system_draw
from bot.dice.combatants import Combatant, read_combatants
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_NAME
from bot.dice.names import unused_name
from bot.dice.reading import parse_one
from bot.dice.results import Result
from bot.dice.rolling import roll_parsed
from bot.dice.source import DiceSource
from bot.dice.syntax import Roll, Value

_ROLL_OFF_SIDES = 20
# Fair dice tie this often once in 10^26. Loaded ones may tie for ever, and then written order holds.
_MOST_ROLL_OFFS = 20
_ROOM_FOR_A_NUMBER = 3


class Initiative(NamedTuple):
    """One combatant's place in the order."""

    name: str
    """With its number, if it is one of several."""
    combatant: Combatant
    total: Value
    roll: Roll | None = None
    result: Result | None = None
    """None where the total was given."""
    roll_offs: tuple[int, ...] = ()
    """The d20s that settled a tie, in the order rolled."""


def roll_initiative(
    text: str, draw: Draw = system_draw, *, own_name: str = "", taken: Iterable[str] = ()
) -> list[Initiative]:
    """Highest first. Several of a kind roll apart, and are numbered on from the names that are `taken`."""
    source, names, order = DiceSource(draw), list(taken), []
    for combatant in read_combatants(text, own_name):
        for _ in range(combatant.count):
            name = combatant.name
            if combatant.count > 1:
                name = unused_name(name[: MAX_NAME - _ROOM_FOR_A_NUMBER], names, numbered=True)
            names.append(name)
            order.append(_roll(text, name, combatant, source))
    for _ in range(_MOST_ROLL_OFFS):
        sharing = Counter(map(_rank, order))
        if len(sharing) == len(order):
            break
        order = [
            each._replace(roll_offs=(*each.roll_offs, draw(_ROLL_OFF_SIDES)))
            if sharing[_rank(each)] > 1
            else each
            for each in order
        ]
    return sorted(order, key=_rank, reverse=True)


def _rank(initiative: Initiative) -> tuple[Value, ...]:
    return (initiative.total, *initiative.roll_offs)


def _roll(text: str, name: str, combatant: Combatant, source: DiceSource) -> Initiative:
    notation = combatant.roll
    if isinstance(notation, int):
        return Initiative(name, combatant, notation)
    try:
        roll = parse_one(notation)
        if roll.label:
            raise NotationError(Code.UNEXPECTED, Span(roll.span.end, len(notation)))
        if roll.difficulty:
            raise NotationError(Code.UNEXPECTED, Span(roll.tree.span.end, roll.span.end))
        result = roll_parsed([roll], notation, source)[0].results[0]
    except NotationError as error:
        raise _in_list(error, text, combatant.notation, notation) from None
    return Initiative(name, combatant, result.total, roll, result)


def _in_list(error: NotationError, text: str, place: Span, notation: str) -> NotationError:
    """Words after a roll are no label here. With a capital, they are a name whose comma is missing."""
    typed = place.of(text)
    if not notation.endswith(typed):
        return NotationError(error.code, place, error.limit)
    span = Span(*(max(index - (len(notation) - len(typed)), 0) for index in error.span))
    if error.code is Code.UNQUOTED_LABEL:
        words = typed[span.start :]
        comma = (f"{typed[: span.start].rstrip()}, {words}",) if span.start and not words.islower() else ()
        return NotationError(Code.UNEXPECTED, span, cures=comma).within(text, place)
    cures = tuple(filter(_is_one_plain_roll, error.cures))
    return NotationError(error.code, span, error.limit, cures).within(text, place)


def _is_one_plain_roll(notation: str) -> bool:
    try:
        roll = parse_one(notation)
    except NotationError:
        return False
    return not (roll.label or roll.difficulty)
