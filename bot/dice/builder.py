"""Turns each rule of grammar/dice.lark into syntax nodes, as the parser reduces it."""

from typing import Any, cast

from lark import Token, Transformer

from bot.dice import arithmetic
from bot.dice.advantage import with_advantage
from bot.dice.checks import check
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_REPEATS, MAX_ROLLS
from bot.dice.syntax import (
    CLAMPS,
    SELECTIONS,
    Call,
    Chain,
    Dice,
    Group,
    Kind,
    Modified,
    Modifier,
    Negation,
    Node,
    Number,
    Parentheses,
    Roll,
    walk,
)

_DEFAULT_SIDES = 20
_SYNONYMS = {"k": "kh", "rr": "r", "sa": "s", "=>": ">=", "=<": "<=", "x": "*", "х": "*"}

Parts = list[Any]


class Builder(Transformer[Token, tuple[Roll, ...]]):
    def rolls(self, written: list[Parts]) -> tuple[Roll, ...]:
        rolls = tuple(_roll(*parts) for parts in written)
        if len(rolls) > MAX_ROLLS:
            raise NotationError(Code.TOO_MANY_ROLLS, rolls[MAX_ROLLS].span, MAX_ROLLS)
        return rolls

    def roll(self, parts: Parts) -> Parts:
        # Left for `rolls`, so that meaning is judged only once all of the text has been read.
        return parts

    def versus(self, parts: Parts) -> Parts:
        return parts[1:]

    def blank(self, parts: Parts) -> tuple[Roll, ...]:
        advantage, label = parts
        return (_roll(None, Number(Span(0, 0), _DEFAULT_SIDES), advantage, None, label),)

    def shorthand(self, parts: Parts) -> Parts:
        return parts

    def chain(self, parts: Parts) -> Node:
        return Chain(_extent(parts), tuple(parts[::2]), tuple(map(_canonical, parts[1::2])))

    def power(self, parts: Parts) -> Node:
        return Chain(_extent(parts), tuple(parts), ("**",))

    def negation(self, parts: Parts) -> Node:
        return Negation(_extent(parts), parts[1])

    def modified(self, parts: Parts) -> Node:
        return Modified(_extent(parts), parts[0], tuple(parts[1:]))

    def dice(self, parts: Parts) -> Node:
        count, letter, sides = parts
        span = _extent([count or letter, sides])
        if isinstance(sides, Token):
            sides = Number(_span(sides), 100) if sides.type == "PERCENT" else None
        return Dice(span, count or Number(span, 1), sides)

    def number(self, parts: Parts) -> Node:
        return _number(parts[0])

    def parentheses(self, parts: Parts) -> Node:
        return Parentheses(_extent(parts), parts[1])

    def group(self, parts: Parts) -> Node:
        return Group(_extent(parts), tuple(parts[1:-1]))

    def call(self, parts: Parts) -> Node:
        return Call(_extent(parts), str(parts[0]), tuple(parts[2:-1]))

    def modifier(self, parts: Parts) -> Modifier:
        span, kind = _extent(parts), Kind(_canonical(parts[0]))
        match parts[1:]:
            case [comparison, argument]:
                return Modifier(span, kind, _canonical(comparison), argument)
            case [argument]:
                return Modifier(span, kind, "" if kind in SELECTIONS or kind in CLAMPS else "=", argument)
            case _:
                return Modifier(span, kind, "", Number(span, 1) if kind in SELECTIONS else None)

    failure = modifier

    def success(self, parts: Parts) -> Modifier:
        return Modifier(_extent(parts), Kind.SUCCESS, _canonical(parts[0]), parts[1])


def _roll(
    repeat: Token | None, body: Node | Parts, early: Token | None, versus: Parts | None, label: Token | None
) -> Roll:
    difficulty, late = versus or (None, None)
    if early and late:
        raise NotationError(Code.UNEXPECTED, _span(late))
    advantage = early or late
    if isinstance(body, list):
        tree, names_die = _shorthand(*body), False
    elif isinstance(body, Number) and isinstance(body.value, int) and not versus:
        tree, names_die = Dice(body.span, Number(body.span, 1), body), False
    else:
        tree, names_die = body, any(isinstance(node, Dice) for node in walk(body))
    span = _extent([repeat or tree, late or difficulty or early or tree])
    check(tree, difficulty)
    if repeat and not names_die:
        raise NotationError(Code.REPEAT_WITHOUT_DICE, span)
    if advantage:
        kind = Kind.KEEP_LOWEST if advantage.startswith("dis") else Kind.KEEP_HIGHEST
        tree = with_advantage(tree, kind, _span(advantage))
    text = (label.value or None) if label else None
    return Roll(span, tree, difficulty, _repeats(repeat) if repeat else 1, text, names_die)


def _repeats(token: Token) -> int:
    repeats = int(token[:-1])
    if not 1 <= repeats <= MAX_REPEATS:
        raise NotationError(Code.REPEAT_RANGE, _span(token), MAX_REPEATS)
    return repeats


def _shorthand(count: Token, sides: Token, sign: Token | None, bonus: Token | None) -> Node:
    dice = Dice(_extent([count, sides]), _number(count), _number(sides))
    return Chain(_extent([count, bonus]), (dice, _number(bonus)), (str(sign or "+"),)) if bonus else dice


def _number(token: Token) -> Number:
    span = _span(token)
    return Number(span, arithmetic.bounded(float(token) if "." in token else int(token), span))


def _canonical(token: Token) -> str:
    return _SYNONYMS.get(token) or token.replace(" ", "")


def _span(part: Any) -> Span:
    return _extent([part])


def _extent(parts: Parts) -> Span:
    first, last = parts[0], parts[-1]
    return Span(
        cast(int, first.start_pos) if isinstance(first, Token) else first.span.start,
        cast(int, last.end_pos) if isinstance(last, Token) else last.span.end,
    )
