"""Turn order from a list such as `Ann +3, Bo -1, Ogre 2d6`."""

import re
from collections import Counter
from typing import NamedTuple

from bot.dice.chance import Draw, system_draw
from bot.dice.entries import Entry, read_entries
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import fold
from bot.dice.limits import MAX_COMBATANTS
from bot.dice.lists import BARS, COMMAS, LINES
from bot.dice.reading import parse_one
from bot.dice.results import Result
from bot.dice.rolling import roll_parsed
from bot.dice.source import DiceSource
from bot.dice.syntax import Roll, Value

_DIE = "d20"
_ROLL_OFF_SIDES = 20
# Fair dice tie this often once in 10^26. Loaded ones may tie for ever, and then written order holds.
_MOST_ROLL_OFFS = 20
# In a right-to-left line, it is 3+ that looks like +3.
_SIGN_LAST = re.compile(r"(.* )(\d+)([-+−–])")
_BRACKETED_BONUS = re.compile(r"\([-+] *\d+\)")


class Turn(NamedTuple):
    name: str
    roll: Roll
    result: Result
    roll_offs: tuple[int, ...] = ()
    """The d20s that settled a tie, in the order rolled."""


def roll_initiative(text: str, draw: Draw = system_draw) -> list[Turn]:
    """Highest first. A name alone rolls a d20, and a signed number is added to one."""
    entries = read_entries(text, LINES + BARS + COMMAS)
    if not entries:
        raise NotationError(Code.NO_COMBATANTS, Span(0, len(text)))
    if len(entries) > MAX_COMBATANTS:
        raise NotationError(Code.TOO_MANY_COMBATANTS, entries[MAX_COMBATANTS].span, MAX_COMBATANTS)
    source = DiceSource(draw)
    turns = [_turn(text, entry, source) for entry in entries]
    for _ in range(_MOST_ROLL_OFFS):
        sharing = Counter(map(_rank, turns))
        if len(sharing) == len(turns):
            break
        turns = [
            turn._replace(roll_offs=(*turn.roll_offs, draw(_ROLL_OFF_SIDES)))
            if sharing[_rank(turn)] > 1
            else turn
            for turn in turns
        ]
    return sorted(turns, key=_rank, reverse=True)


def _rank(turn: Turn) -> tuple[Value, ...]:
    return (turn.result.total, *turn.roll_offs)


def _turn(text: str, entry: Entry, source: DiceSource) -> Turn:
    if not entry.name:
        raise NotationError(Code.NO_NAME, entry.span)
    if backwards := _SIGN_LAST.fullmatch(text, *entry.span):
        cure = f"{backwards[1]}{backwards[3]}{backwards[2]}"
        span = Span(backwards.start(2), entry.span.end).shifted(-entry.span.start)
        raise NotationError(Code.UNEXPECTED, span, cures=(cure,)).within(text, entry.span)
    place = entry.notation
    if _BRACKETED_BONUS.fullmatch(fold(place.of(text)).text):
        place = Span(place.start + 1, place.end - 1)
    folded = fold(place.of(text)).text
    if folded.isdecimal():
        # "Ann: 3" could be a bonus, a die or a result already rolled.
        raise NotationError(Code.UNEXPECTED, place, cures=(f"{text[: place.start]}+{text[place.start :]}",))
    implied = _DIE if folded.startswith(("+", "-")) else ""
    notation = implied + place.of(text)
    try:
        roll = parse_one(notation)
        if roll.label:
            raise NotationError(Code.UNEXPECTED, Span(roll.span.end, len(notation)))
        return Turn(entry.name, roll, roll_parsed([roll], notation, source)[0].results[0])
    except NotationError as error:
        raise _in_list(error, text, place, implied) from None


def _in_list(error: NotationError, text: str, place: Span, implied: str) -> NotationError:
    """Words after a roll are no label here, but the next name with its comma missing."""
    span = Span(*(max(index - len(implied), 0) for index in error.span))
    if error.code is Code.UNQUOTED_LABEL:
        typed = place.of(text)
        cure = f"{typed[: span.start].rstrip()}, {typed[span.start :]}"
        return NotationError(Code.UNEXPECTED, span, cures=(cure,) if span.start else ()).within(text, place)
    return NotationError(error.code, span, error.limit, error.cures).within(text, place)
