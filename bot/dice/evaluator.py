"""Rolls a checked syntax tree, in written order, into a result tree."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from bot.dice import modifiers
from bot.dice.arithmetic import as_notation, bounded, calculate
from bot.dice.errors import Code, NotationError, Span
from bot.dice.limits import MAX_SIDES
from bot.dice.modifiers import Rule
from bot.dice.results import FATE, Die, Formula, Pool, Result, Term, kept_pools
from bot.dice.source import DiceSource
from bot.dice.syntax import (
    CLAMPS,
    COUNTS,
    EXPLOSIONS,
    REROLLS,
    SELECTIONS,
    Call,
    Chain,
    Dice,
    Digits,
    GameRoll,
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
    Value,
)
from bot.dice.system_rolls import roll_system

_VALUE = attrgetter("value")


def evaluate(roll: Roll, source: DiceSource) -> Result:
    """Rolls it once, whatever its `repeats`."""
    source.begin_roll()
    if isinstance(roll.tree, GameRoll):
        return roll_system(roll.tree.system, source, roll.tree.span)
    term = _term(roll.tree, source)
    return Result(term, _term(roll.difficulty, source) if roll.difficulty else None, roll.attack)


def dice_count(value: Value, span: Span) -> int:
    """A number of dice to roll, keep or drop."""
    if value % 1:
        raise NotationError(Code.NOT_WHOLE, span)
    if value < 0:
        raise NotationError(Code.NEGATIVE_COUNT, span)
    return int(value)


def die_size(value: Value, span: Span) -> int:
    if value % 1:
        raise NotationError(Code.NOT_WHOLE, span)
    if value < 1:
        raise NotationError(Code.NO_SIDES, span)
    if value > MAX_SIDES:
        raise NotationError(Code.TOO_MANY_SIDES, span, MAX_SIDES)
    return int(value)


def _term(node: Node, source: DiceSource) -> Term:
    return _EVALUATORS[type(node)](node, source)


def _value(node: Node, source: DiceSource) -> Value:
    return node.value if isinstance(node, Number) else _term(node, source).value


def _number(node: Number, _: DiceSource) -> Formula:
    return _constant(node.value)


@lru_cache(maxsize=256, typed=True)
def _constant(value: Value) -> Formula:
    digits = as_notation(value)
    return Formula(value, digits, (digits,))


def _parentheses(node: Parentheses, source: DiceSource) -> Term:
    inner = _term(node.inner, source)
    if isinstance(inner, Pool):
        return inner._replace(notation=f"({inner.notation})")
    return _formula(inner.value, ["(", inner, ")"])


def _labelled(node: Labelled, source: DiceSource) -> Term:
    inner = _term(node.inner, source)
    return inner._replace(notation=f"{inner.notation}[{node.label}]")


def _digits(node: Digits, source: DiceSource) -> Pool:
    dice = [die for size in node.sizes for die in source.throw(1, int(size), node.span)]
    # A digit is neither good nor bad, so it gets no mark.
    digits = tuple(die._replace(marked_critical=False, marked_fumble=False) for die in dice)
    return Pool(int("".join(str(die.face) for die in dice)), f"dd{node.sizes}", digits)


def _negation(node: Negation, source: DiceSource) -> Formula:
    inner = _term(node.inner, source)
    return _formula(-inner.value, ["-", inner])


def _call(node: Call, source: DiceSource) -> Formula:
    arguments = [_term(argument, source) for argument in node.arguments]
    value = calculate(node.function, [argument.value for argument in arguments], node.span)
    separated = [part for argument in arguments for part in (", ", argument)][1:]
    return _formula(value, [f"{node.function}(", *separated, ")"])


def _formula(value: Value, parts: Sequence[str | Term]) -> Formula:
    notation = "".join([part if isinstance(part, str) else part.notation for part in parts])
    return Formula(value, notation, tuple(parts))


def _dice(node: Dice, source: DiceSource) -> Pool:
    count = dice_count(_value(node.count, source), node.count.span)
    sides = die_size(_value(node.sides, source), node.sides.span) if node.sides else FATE
    dice = source.throw(count, sides, node.span)
    return Pool(sum(map(_VALUE, dice)), f"{count}d{sides or 'F'}", tuple(dice))


def _chain(node: Chain, source: DiceSource) -> Formula:
    first = _term(node.operands[0], source)
    value, notation = first.value, first.notation
    parts: list[str | Term] = [first]
    for index, operator in enumerate(node.operators, 1):
        operand = node.operands[index]
        term = _term(operand, source)
        value = calculate(operator, (value, term.value), node.span if operator == "**" else operand.span)
        sign = f" {operator} "
        parts += (sign, term)
        notation += sign + term.notation
    return Formula(value, notation, tuple(parts))


def _group(node: Group, source: DiceSource) -> Term:
    members = [_term(member, source) for member in node.members]
    if len(members) == 1:
        return _formula(members[0].value, ["{", members[0], "}"])
    subtotals = tuple(Die(FATE, member.value, member.value, subtotal=member) for member in members)
    total = bounded(sum(member.value for member in members), node.span)
    return Pool(total, "{" + ", ".join(member.notation for member in members) + "}", subtotals)


def _modified(node: Modified, source: DiceSource) -> Pool:
    target = _term(node.target, source)
    dice: Sequence[Die]
    dice = (
        target.dice if isinstance(target, Pool) else [die for pool in kept_pools(target) for die in pool.dice]
    )
    notation = target.notation
    selections: list[Rule] = []
    counts: list[Rule] = []
    displays: list[Rule] = []
    previous = None
    for modifier in node.modifiers:
        source.count_steps(len(dice), modifier.span)
        rule = _rule(modifier, source)
        notation += _written(modifier, rule, previous)
        previous = modifier
        if rule.kind in SELECTIONS:
            selections.append(rule)
            continue
        if selections:
            dice, selections = modifiers.select(dice, selections), []
        if rule.kind in EXPLOSIONS:
            dice = modifiers.explode(dice, rule, source)
        elif rule.kind in REROLLS:
            dice = modifiers.reroll(dice, rule, source)
        elif rule.kind is Kind.UNIQUE:
            dice = modifiers.make_unique(dice, rule, source)
        elif rule.kind in CLAMPS:
            dice = modifiers.clamp(dice, rule)
        else:
            (counts if rule.kind in COUNTS else displays).append(rule)
    if selections:
        dice = modifiers.select(dice, selections)
    if counts:
        dice = modifiers.score(dice, counts)
    total = sum([die.score if counts else die.value for die in dice if not die.dropped])
    if displays:
        dice = modifiers.display(dice, displays)
    return Pool(bounded(total, node.span), notation, tuple(dice), bool(counts))


def _rule(modifier: Modifier, source: DiceSource) -> Rule:
    amount: Value = 0
    if modifier.argument:
        amount = _value(modifier.argument, source)
        if modifier.kind in SELECTIONS:
            amount = dice_count(amount, modifier.argument.span)
    return Rule(modifier.span, modifier.kind, modifier.comparison, amount)


def _written(modifier: Modifier, rule: Rule, previous: Modifier | None) -> str:
    text = modifier.written(as_notation(rule.amount) if modifier.argument else "")
    if previous is None or previous.argument:
        return text
    # Run together, "s dl1" would begin like "sd", and "! !" would compound.
    would_merge = text[0] == "!" if previous.kind in EXPLOSIONS else text[0].isalpha()
    return f" {text}" if would_merge else text


_EVALUATORS: dict[type[Node], Callable[[Any, DiceSource], Term]] = {
    Number: _number,
    Dice: _dice,
    Chain: _chain,
    Modified: _modified,
    Parentheses: _parentheses,
    Labelled: _labelled,
    Digits: _digits,
    Negation: _negation,
    Group: _group,
    Call: _call,
}
