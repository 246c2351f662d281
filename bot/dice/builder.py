"""Turns each rule of grammar/dice.lark into syntax nodes, as the parser reduces it."""

from typing import Any, NamedTuple

from lark import Token, Transformer, Tree

from bot.dice import arithmetic
from bot.dice.advantage import with_advantage
from bot.dice.checks import check
from bot.dice.critical import with_doubled_dice
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_REPEATS, MAX_ROLLS
from bot.dice.syntax import (
    CLAMPS,
    SELECTIONS,
    Call,
    Chain,
    Dice,
    Digits,
    Group,
    Kind,
    Labelled,
    Modified,
    Modifier,
    Negation,
    Node,
    Number,
    Parentheses,
    Roll,
    walk,
)
from bot.dice.system_grammar import read_system

_DEFAULT_SIDES = 20
_SIGNS, _SCALINGS = ("+", "-"), ("*", "/", "%")
_NOT_COMPARING = SELECTIONS | CLAMPS | {Kind.DOUBLE}
_KINDS = {kind.value: kind for kind in Kind}
_SYNONYMS = {"k": "kh", "rr": "r", "sa": "s", "=>": ">=", "=<": "<=", "x": "*", "х": "*"}

Parts = list[Any]
"""A rule's tokens and nodes, with None for each part in square brackets that was left out."""


class _Check(NamedTuple):
    span: Span
    word: Token | None
    """`adv`, `dis` or `crit`."""
    difficulty: Node | None
    attack: bool


class Builder(Transformer[Token, tuple[Roll, ...]]):
    def start(self, written: list[Parts]) -> tuple[Roll, ...]:
        rolls = tuple([_roll(*parts) for parts in written])
        if len(rolls) > MAX_ROLLS:
            raise NotationError(Code.TOO_MANY_ROLLS, rolls[MAX_ROLLS].span, MAX_ROLLS)
        attacks = 1
        for roll in rolls:
            if roll.attack:
                attacks = roll.repeats
            elif attacks * roll.repeats > MAX_REPEATS:
                # It is rolled for each hit.
                raise NotationError(Code.REPEAT_RANGE, roll.span, MAX_REPEATS)
        return rolls

    def lone(self, parts: Parts) -> tuple[Roll, ...]:
        return (_roll(None, parts[0], None, None),)

    def blank(self, parts: Parts) -> tuple[Roll, ...]:
        advantage, label = parts
        body = Number(Span(0, 0), _DEFAULT_SIDES)
        return (_roll(None, body, advantage and self.check([advantage]), self.label([label])),)

    def roll(self, parts: Parts) -> Parts:
        # Left for `start`, so that meaning is judged only once all of the text has been read.
        return parts

    shorthand = roll

    def system_roll(self, parts: Parts) -> Parts:
        repeat, system, label = parts
        return [repeat, system, None, label]

    def check(self, parts: Parts) -> _Check:
        early, versus, difficulty, late = parts if parts[1:] else (*parts, None, None, None)
        if early and late:
            raise NotationError(Code.UNEXPECTED, _span(late))
        return _Check(_extent([late or difficulty or early]), early or late, difficulty, versus == "ac")

    def label(self, parts: Parts) -> str | None:
        return (parts[0].value or None) if any(parts) else None

    def sum(self, parts: Parts) -> Node:
        left, sign, right = parts
        return _chained(left, sign.value, right, _SIGNS)

    def bonus(self, parts: Parts) -> Node:
        left, token = parts
        amount = Number(Span(token.start_pos + 1, token.end_pos), int(token.value[1:]))
        return _chained(left, token.value[0], amount, _SIGNS)

    def product(self, parts: Parts) -> Node:
        left, sign, right = parts
        return _chained(left, _SYNONYMS.get(sign.value, sign.value), right, _SCALINGS)

    def power(self, parts: Parts) -> Node:
        return Chain(_extent(parts), tuple(parts), ("**",))

    def negation(self, parts: Parts) -> Node:
        return Negation(_extent(parts), parts[1])

    def modified(self, parts: Parts) -> Node:
        return _with_modifiers(parts[0], _modifier(parts[1:]))

    def plain_keep(self, parts: Parts) -> Node:
        pool, token = parts
        span = _span(token)
        keep = Modifier(span, _KINDS[token.value[:2]], "", Number(span, int(token.value[2:])))
        return _with_modifiers(pool, keep)

    def counted(self, parts: Parts) -> Node:
        pool, comparison, threshold, *others = parts
        success = Modifier(_extent(parts[1:3]), Kind.SUCCESS, _canonical(comparison), threshold)
        return _with_modifiers(pool, success, *others)

    def failure(self, parts: Parts) -> Modifier:
        return _modifier(parts)

    double = failure

    def labelled(self, parts: Parts) -> Node:
        return Labelled(_extent(parts), parts[0], parts[1].value)

    def digits(self, parts: Parts) -> Node:
        span, sizes = _span(parts[0]), parts[0].value.removeprefix("dd")
        dice = [Dice(span, Number(span, 1), Number(span, int(size))) for size in sizes]
        places = [
            Chain(span, (die, Number(span, 10 ** (len(dice) - place))), ("*",))
            for place, die in enumerate(dice, 1)
        ]
        return Digits(span, Chain(span, tuple(places), ("+",) * (len(places) - 1)), sizes)

    def plain_dice(self, parts: Parts) -> Node:
        [token] = parts
        count, _, sides = token.value.partition("d")
        span = _span(token)
        return Dice(span, Number(span, int(count or 1)), Number(span, int(sides)))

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


def _chained(left: Node, operator: str, right: Node, peers: tuple[str, ...]) -> Chain:
    span = Span(left.span.start, right.span.end)
    if isinstance(left, Chain) and left.operators[0] in peers:
        return Chain(span, (*left.operands, right), (*left.operators, operator))
    return Chain(span, (left, right), (operator,))


def _modifier(parts: Parts) -> Modifier:
    kind = _KINDS[_canonical(parts[0])]
    if len(parts) == 1:
        span = _span(parts[0])
        return Modifier(span, kind, "", Number(span, 1) if kind in SELECTIONS else None)
    span = Span(parts[0].start_pos, parts[-1].span.end)
    if len(parts) == 2:
        return Modifier(span, kind, "" if kind in _NOT_COMPARING else "=", parts[1])
    return Modifier(span, kind, _canonical(parts[1]), parts[2])


def _with_modifiers(pool: Node, *modifiers: Modifier) -> Modified:
    span = Span(pool.span.start, modifiers[-1].span.end)
    if isinstance(pool, Modified) and not pool.is_count:
        return Modified(span, pool.target, pool.modifiers + modifiers)
    return Modified(span, pool, modifiers)


def _roll(
    repeat: Token | None, body: Node | Parts | Tree[Token], ending: _Check | None, label: str | None
) -> Roll:
    _, word, difficulty, attack = ending or (None, None, None, False)
    if isinstance(body, Tree):
        body = read_system(body)
    if isinstance(body, list):
        tree = _shorthand(*body)
    elif isinstance(body, Number) and isinstance(body.value, int) and not difficulty:
        tree = Dice(body.span, Number(body.span, 1), body)
    else:
        tree = body
    span = _extent([repeat or tree, ending or tree]) if repeat or ending else tree.span
    check(tree, difficulty)
    shorthand = tree is not body
    if word:
        tree = _changed_by(word, tree)
    repeats, doubled = _repeats(repeat) if repeat else 1, word is not None and word.type == "CRITICAL"
    roll = Roll(span, tree, difficulty, repeats, label, shorthand, attack, doubled)
    if repeat and not roll.names_die:
        raise NotationError(Code.REPEAT_WITHOUT_DICE, span)
    return roll


def _changed_by(word: Token, tree: Node) -> Node:
    if word.type == "ADVANTAGE":
        return with_advantage(
            tree, Kind.KEEP_LOWEST if word.startswith("dis") else Kind.KEEP_HIGHEST, _span(word)
        )
    kinds = set(map(type, walk(tree)))
    if Dice not in kinds or Digits in kinds:
        raise NotationError(Code.NOTHING_TO_DOUBLE, _span(word))
    return with_doubled_dice(tree)


def _repeats(token: Token) -> int:
    repeats = int(token[:-1])
    if not 1 <= repeats <= MAX_REPEATS:
        raise NotationError(Code.REPEAT_RANGE, _span(token), MAX_REPEATS)
    return repeats


def _shorthand(count: Token, sides: Token, sign: Token | None, bonus: Token | None) -> Node:
    dice = Dice(_extent([count, sides]), _number(count), _number(sides))
    return Chain(_extent([count, bonus]), (dice, _number(bonus)), (str(sign or "+"),)) if bonus else dice


def _number(token: Token) -> Number:
    span, digits = _span(token), token.value
    return Number(span, arithmetic.bounded(float(digits) if "." in digits else int(digits), span))


def _canonical(token: Token) -> str:
    text: str = token.value.replace(" ", "")
    return _SYNONYMS.get(text, text)


def _span(token: Any) -> Span:
    return Span(token.start_pos, token.end_pos)


def _extent(parts: Parts) -> Span:
    first, last = parts[0], parts[-1]
    start: Any = first.start_pos if isinstance(first, Token) else first.span.start
    end: Any = last.end_pos if isinstance(last, Token) else last.span.end
    return Span(start, end)
