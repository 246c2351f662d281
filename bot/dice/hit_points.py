"""Reads changes to hit points: `Ogre -7`, `Ann +2d4+2`, `Goblin 1, Goblin 2 -8d6`, `Ogre 59`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.chance import Draw, system_draw
from bot.dice.combatant_details import HitPoints
from bot.dice.entries import check_length
from bot.dice.errors import Code, NotationError, Span
from bot.dice.folding import fold
from bot.dice.limits import MAX_COMBATANTS, MAX_HIT_POINTS
from bot.dice.lists import ANY_MARK, split_list
from bot.dice.names import find_name
from bot.dice.results import Result
from bot.dice.rolling import roll

_NUMBER = r"(?P<number>\d{1,9})(?: ?/ ?(?P<most>\d{1,9}))?"
_NAME_FIRST = re.compile(
    rf"(?P<name>.*?)(?<![ :])(?:[ :]*+(?P<sign>[-+=]) *+|^|[ :]++)(?:{_NUMBER}(?: ?(?:hp|хп))?|"
    r"(?P<dice>(?:\d+|(?<!\w-))[dкдد]\d.*?))\.?"
)
_AMOUNT_FIRST = re.compile(rf"(?P<sign>[-+=]){_NUMBER}(?P<dice>)? +(?P<name>[^\W\d][^-+=]*)")


class Change(NamedTuple):
    name: str
    """Empty for the writer's own combatant."""
    sign: str
    """`-` for damage, `+` for healing, `=` for a new figure."""
    amount: int
    most: int | None = None
    rolled: Result | None = None

    def applied(self, before: HitPoints | None) -> HitPoints:
        """They stay between zero and the most. With none set, damage is only added up."""
        left, most = before or (0, None)
        if self.sign == "=":
            return HitPoints(self.amount, max(self.amount, self.most or most or 0))
        left += self.amount if self.sign == "+" else -self.amount
        return HitPoints(min(left, 0) if most is None else min(max(left, 0), most), most)


def read_changes(text: str, names: Sequence[str], draw: Draw = system_draw) -> list[Change]:
    """A name with no amount shares the next one. `names` tells that `Goblin 2` has none."""
    check_length(text)
    items = split_list(text, ANY_MARK, with_bullets=False)
    if len(items) > MAX_COMBATANTS:
        raise NotationError(Code.TOO_MANY_COMBATANTS, items[MAX_COMBATANTS], MAX_COMBATANTS)
    changes: list[Change] = []
    waiting: list[Span] = []
    for item in items:
        change = None if _is_name(item.of(text), names) else _change(text, item, draw)
        if change and (change.name or len(items) == 1):
            changes += [*(change._replace(name=name.of(text)) for name in waiting), change]
            waiting = []
        else:
            waiting.append(item)
    if waiting or not changes:
        raise NotationError(Code.NO_AMOUNT, waiting[-1] if waiting else Span(0, len(text)))
    return changes


def _is_name(item: str, names: Sequence[str]) -> bool:
    return item in names or (not re.search("[-+=:]", fold(item).text) and bool(find_name(item, names)))


def _change(text: str, item: Span, draw: Draw) -> Change | None:
    folded = fold(item.of(text))
    match = _AMOUNT_FIRST.fullmatch(folded.text) or _NAME_FIRST.fullmatch(folded.text)
    if match is None or (match["most"] and match["sign"] in ("+", "-")):
        return None
    rolled = None
    if match["dice"]:
        place = folded.typed_span(*match.span("dice")).shifted(item.start)
        try:
            rolled = roll(place.of(text), draw)
        except NotationError as error:
            raise error.within(text, place) from None
    amount = max(int(rolled.total), 0) if rolled else int(match["number"])
    most = int(match["most"] or 0)
    if max(amount, most) > MAX_HIT_POINTS:
        raise NotationError(Code.TOO_LARGE, item, MAX_HIT_POINTS)
    name = folded.typed_span(*match.span("name")).of(item.of(text))
    return Change(name, match["sign"] or "=", amount, most or None, rolled)
