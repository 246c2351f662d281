"""Notation that means something else elsewhere is rolled, and a note gives the other spelling."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from bot.dice.errors import NotationError
from bot.dice.hints.plain import COMPARISON, DIE, plain
from bot.dice.hints.spellings import Roller
from bot.dice.hints.translation import translated
from bot.dice.parser import parse_text
from bot.dice.ranges import range_notation
from bot.dice.syntax import Roll

_MOST_NOTES = 2
_LONGEST_NOTED = 80
_REPEAT = re.compile(r"\d+ *[xх#] *|")
_compiled = cache(re.compile)
_SUM_OF_DICE = r"(?>(?:\d*d\d+(?:[kd][hl]?\d*)?(?: *\+ *(?=\d*d))?)+)"


class Purpose(StrEnum):
    """What the other spelling is for, or whose reading it is."""

    DIGITS = auto()
    DISADVANTAGE = auto()
    COUNT = auto()
    EXPLODE = auto()
    ROLL_UNDER = auto()
    TWO_ROLLS = auto()
    TOTAL = auto()
    ATTACK = auto()
    REPEAT = auto()
    RANGE = auto()
    DICE_MAIDEN = auto()
    ROLL20 = auto()


class Note(NamedTuple):
    purpose: Purpose
    spelling: str


def _as_in(roller: Roller) -> Callable[[re.Match[str]], str]:
    return lambda found: translated(found[0], roller)


def _out_of_reach(found: re.Match[str]) -> str:
    """A count that no die can succeed in, or none can fail, was meant for the total."""
    dice, comparison, target = found["dice"], found["comparison"], int(found["target"])
    sizes = [int(size) for size in re.findall(r"d(\d+)", dice)]
    if re.fullmatch(r"1?d\d+", dice) or target + (comparison == ">") <= max(sizes) - (comparison == "<="):
        return found[0]
    if comparison.startswith(">"):
        return f"{dice} vs {target + (comparison == '>')}"
    return f"{target - (comparison == '<')} vs {dice}"


def _range(found: re.Match[str]) -> str:
    low, high = int(found[1]), int(found[2])
    return range_notation(low, high) if low < high else found[0]


_OTHER_READINGS: tuple[tuple[Purpose, str, str | Callable[[re.Match[str]], str]], ...] = (
    (Purpose.DIGITS, r"(?<![\w)])1?d(666?|88)(?!\d)", r"dd\1"),
    (Purpose.DISADVANTAGE, r"^-d(?:[2-9%]|\d\d).*", _as_in(Roller.DICE_MAIDEN)),
    (
        Purpose.COUNT,
        rf"^(?!1?d)\d+{DIE}(?:![!o]?|r[or]?{COMPARISON}?\d+)* ?c[sf]{COMPARISON}?\d.*",
        _as_in(Roller.FOUNDRY),
    ),
    (Purpose.COUNT, r"^((?:[4-9]|\d\d+)d\d+!)(>=?\d+)$", r"(\1)\2"),
    (Purpose.COUNT, r"^((?:[3-9]|\d\d+)d10) *(?:vs|dc) *([2-9]|10)$", r"\1>=\2"),
    (Purpose.EXPLODE, r"d(\d+)x\1(?![\d.])", r"d\1!"),
    (Purpose.ROLL_UNDER, r"^(1?d(?:100|%)) *(?:vs|dc) *(\d\d?)$", r"\1<=\2"),
    (Purpose.DICE_MAIDEN, rf"^\d+{DIE} *[-+] *\d+ +d[1-3]$", _as_in(Roller.DICE_MAIDEN)),
    (Purpose.TWO_ROLLS, rf"^(\S*{DIE}.*?(?<![\w.])\d+) +(?=d[\d%])", r"\1; "),
    (
        Purpose.TOTAL,
        rf"^[{{(]?(?P<dice>{_SUM_OF_DICE})[}})]? *(?P<comparison>[<>]=?) *(?P<target>\d+)$",
        _out_of_reach,
    ),
    (Purpose.DICE_MAIDEN, r"^(?:.* r\d|[^r]*\dr[2-9](?![\dr])).*", _as_in(Roller.DICE_MAIDEN)),
    (Purpose.DICE_MAIDEN, r" +! +(.+)$", r' "\1"'),
    (Purpose.ROLL20, r"(ro?)<2(?![\d.])", r"\1<=2"),
    (Purpose.ATTACK, r"vs\.? *ac", "ac"),
    (Purpose.REPEAT, rf"^(.*{DIE}.*?) +[xх]([2-9]|1\d|20)$", r"\2x\1"),
    (Purpose.RANGE, r"^(\d+)-(\d+)$", _range),
)


def notes_on(text: str, rolls: Sequence[Roll]) -> list[Note]:
    notations = dict.fromkeys(roll.span.of(text) for roll in rolls)
    notes = (next(_notes(notation), None) for notation in notations if len(notation) <= _LONGEST_NOTED)
    return [note for note in notes if note][:_MOST_NOTES]


def _notes(notation: str) -> Iterator[Note]:
    written = plain(notation)
    repeat = _REPEAT.match(written.text)
    assert repeat is not None
    body = written.text[repeat.end() :].replace("\n", " ")
    for purpose, pattern, replacement in _OTHER_READINGS:
        if (other := _compiled(pattern).sub(replacement, body)) != body:
            spelling = written.with_labels(repeat[0] + other)
            try:
                parse_text(spelling)
            except NotationError:
                continue
            yield Note(purpose, spelling)
