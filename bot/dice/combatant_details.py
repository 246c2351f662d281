"""What may stand beside a combatant's name and roll: a count, hit points and a player's username."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.dice.errors import Span
from bot.dice.folding import fold

_HIT_POINTS = r"(?:hp|хп|хиты|пз|оз|tp|lp|pv|pg|جان|❤)"
_AMOUNT = r"(?P<left>\d{1,6})(?:/(?P<most>\d{1,6}))?"
_AFTER_A_WORD = r"(?<=[^\s,;|])"
_COUNTS = (
    re.compile(rf"{_AFTER_A_WORD}(?: +|(?<=[\d)])|(?=\*))\(?[xх*] ?(\d{{1,9}})\)?(?![\w(])"),
    re.compile(rf"{_AFTER_A_WORD} +(\d{{1,9}})[xх*](?= *(?:$|[\n,;|+=-]|\d*[dкдد]\d))"),
)
_POINTS = (
    re.compile(rf"(?<=\S),? +\(?{_HIT_POINTS} ?[:=]? ?{_AMOUNT}\)?(?![\w+-])"),
    re.compile(rf"(?<=[^\s+=-]),? +\(?{_AMOUNT} ?{_HIT_POINTS}\)?(?!\w| ?[:=]? ?\d)"),
)
_ENDS_IN_DICE = re.compile(r"(?:[dкдد]\d[^ ]*|\))\Z")
USERNAME = r"\(?@([a-zA-Z][a-zA-Z0-9_]{2,31})\)?(?!\w)"
# One that begins an entry is its name.
_PLAYER = re.compile(rf"(?<=[^\s,;|•*.)-]) +{USERNAME}")


class HitPoints(NamedTuple):
    left: int
    most: int | None
    """None where only damage is counted, and `left` runs down from zero."""


class Detail(NamedTuple):
    span: Span
    times: int = 1
    hit_points: HitPoints | None = None
    username: str | None = None


def find_details(text: str) -> Iterator[Detail]:
    folded = fold(text)
    for match in (match for pattern in _COUNTS for match in pattern.finditer(folded.text)):
        span = folded.typed_span(*match.span())
        # "2d6x2" and "2d6 * 2" multiply, as in any roll.
        may_multiply = "*" in span.of(text) or not match[0].startswith(" ")
        if not (may_multiply and _ENDS_IN_DICE.search(folded.text, 0, match.start())):
            yield Detail(span, times=int(match[1]))
    for match in (match for pattern in _POINTS for match in pattern.finditer(folded.text)):
        left = int(match["left"])
        hit_points = HitPoints(left, max(left, int(match["most"] or 0)))
        yield Detail(folded.typed_span(*match.span()), hit_points=hit_points)
    for match in _PLAYER.finditer(folded.text):
        yield Detail(folded.typed_span(*match.span()), username=match[1])
