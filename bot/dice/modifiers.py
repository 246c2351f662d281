"""What each modifier does to a pool. Dice that are out of play stay in the list, untouched."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.arithmetic import COMPARISONS
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_REROLLS
from bot.dice.results import FATE, Die
from bot.dice.source import DiceSource
from bot.dice.syntax import Kind, Value

_COUNTED_FROM_THE_TOP = (Kind.KEEP_HIGHEST, Kind.DROP_HIGHEST)
_KEEPING_THE_TOP = (Kind.KEEP_HIGHEST, Kind.DROP_LOWEST)


class Rule(NamedTuple):
    """A modifier whose argument has been worked out."""

    span: Span
    kind: Kind
    comparison: str
    amount: Value

    def matches(self, value: Value, sides: int) -> bool:
        """With no comparison, the top face matches; for a fumble, the bottom one."""
        if self.comparison:
            return COMPARISONS[self.comparison](value, self.amount)
        bottom, top = _extremes(sides)
        return value == (bottom if self.kind is Kind.FUMBLE else top)


def select(dice: Sequence[Die], rules: Sequence[Rule]) -> list[Die]:
    """Adjacent keeps and drops judge one ranking, in which the earlier of two tied dice is higher."""
    ranking = sorted([(-die.value, index) for index, die in enumerate(dice) if not die.dropped])
    first, last = 0, len(ranking)
    for rule in rules:
        count = min(int(rule.amount), len(ranking))
        boundary = count if rule.kind in _COUNTED_FROM_THE_TOP else len(ranking) - count
        if rule.kind in _KEEPING_THE_TOP:
            last = min(last, boundary)
        else:
            first = max(first, boundary)
    selected = list(dice)
    for _, index in ranking[:first] + ranking[last:]:
        selected[index] = dice[index].discarded()
    return selected


def explode(dice: Sequence[Die], rule: Rule, source: DiceSource) -> list[Die]:
    exploded = []
    for die in dice:
        if die.dropped or not rule.matches(die.value, die.sides):
            exploded.append(die)
            continue
        if rule.kind is Kind.EXPLODE_ONCE:
            chain = source.throw(1, die.sides, rule.span)
        else:
            chain = _until_miss(source, die.sides, rule, again=False)
        if rule.kind is Kind.COMPOUND:
            exploded.append(die.worth(die.value + sum(link.value for link in chain)))
        else:
            penalty = int(rule.kind is Kind.PENETRATE)
            exploded += [die, *(link._replace(value=link.value - penalty, extra=True) for link in chain)]
    return exploded


def reroll(dice: Sequence[Die], rule: Rule, source: DiceSource) -> list[Die]:
    rerolled = []
    for die in dice:
        if die.dropped or not rule.matches(die.value, die.sides):
            rerolled.append(die)
            continue
        if rule.kind is Kind.REROLL_ONCE:
            *misses, last = source.throw(1, die.sides, rule.span, again=True)
        else:
            *misses, last = _until_miss(source, die.sides, rule, again=True)
        rerolled += [old.discarded() for old in (die, *misses)]
        rerolled.append(last._replace(extra=die.extra))
    return rerolled


def make_unique(dice: Sequence[Die], rule: Rule, source: DiceSource) -> list[Die]:
    """The first die to show a value keeps it, and each later one is rerolled to a value that none shows."""
    in_play = [die for die in dice if not die.dropped]
    if any((die.sides or 3) < len(in_play) for die in in_play):
        raise NotationError(Code.TOO_FEW_FACES, rule.span)
    shown = {die.value for die in in_play}
    unclaimed = set(shown)
    unique = []
    for die in dice:
        thrown = [die]
        if not die.dropped and die.value not in unclaimed:
            while thrown[-1].value in shown:
                if len(thrown) > MAX_REROLLS:
                    raise NotationError(Code.TOO_MANY_REROLLS, rule.span, MAX_REROLLS)
                thrown += source.throw(1, die.sides, rule.span, again=True)
            shown.add(thrown[-1].value)
        elif not die.dropped:
            unclaimed.remove(die.value)
        unique += [*(old.discarded() for old in thrown[:-1]), thrown[-1]._replace(extra=die.extra)]
    return unique


def clamp(dice: Sequence[Die], rule: Rule) -> list[Die]:
    beyond = COMPARISONS["<" if rule.kind is Kind.MINIMUM else ">"]
    return [
        die.worth(rule.amount) if not die.dropped and beyond(die.value, rule.amount) else die for die in dice
    ]


def score(dice: Sequence[Die], rules: Sequence[Rule]) -> list[Die]:
    scores = (0 if die.dropped else score_of(die.value, die.sides, rules) for die in dice)
    return [die._replace(score=points) if points else die for die, points in zip(dice, scores, strict=True)]


def score_of(value: Value, sides: int, rules: Sequence[Rule]) -> int:
    """A success is never a failure too, and only a success can count double."""
    success, *others = rules
    if not success.matches(value, sides):
        return -any(rule.kind is Kind.FAILURE and rule.matches(value, sides) for rule in others)
    # With no comparison of its own, ds9 means 9 or better, whichever way the count runs.
    better = success.comparison[0].rstrip("=") + "="
    doubles = (rule for rule in others if rule.kind is Kind.DOUBLE)
    return 1 + any(COMPARISONS[rule.comparison or better](value, rule.amount) for rule in doubles)


def display(dice: Sequence[Die], rules: Sequence[Rule]) -> list[Die]:
    """Sorts and marks. They come last, wherever they were written, and so can change no total."""
    shown = list(dice)
    if criticals := [rule for rule in rules if rule.kind is Kind.CRITICAL]:
        shown = [die._replace(marked_critical=_any_matches(criticals, die)) for die in shown]
    if fumbles := [rule for rule in rules if rule.kind is Kind.FUMBLE]:
        shown = [die._replace(marked_fumble=_any_matches(fumbles, die)) for die in shown]
    if sorts := [rule.kind for rule in rules if rule.kind in (Kind.SORT_UP, Kind.SORT_DOWN)]:
        shown.sort(key=lambda die: die.value, reverse=sorts[-1] is Kind.SORT_DOWN)
    return shown


def _any_matches(rules: Sequence[Rule], die: Die) -> bool:
    return any(rule.matches(die.face, die.sides) for rule in rules)


def _until_miss(source: DiceSource, sides: int, rule: Rule, again: bool) -> list[Die]:
    if all(rule.matches(face, sides) for face in _extremes(sides)):
        raise NotationError(Code.ENDLESS, rule.span)
    thrown = source.throw(1, sides, rule.span, again)
    while rule.matches(thrown[-1].face, sides):
        if len(thrown) == MAX_REROLLS:
            raise NotationError(Code.TOO_MANY_REROLLS, rule.span, MAX_REROLLS)
        thrown += source.throw(1, sides, rule.span, again)
    return thrown


def _extremes(sides: int) -> tuple[int, int]:
    return (-1, 1) if sides == FATE else (1, sides)
