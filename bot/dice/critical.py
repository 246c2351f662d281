"""`crit`: twice the dice, and the same bonuses."""

from dataclasses import replace

from bot.dice.syntax import (
    SELECTIONS,
    Call,
    Chain,
    Dice,
    Digits,
    GameRoll,
    Group,
    Modified,
    Negation,
    Node,
    Number,
    Parentheses,
    without_parentheses,
)


def with_doubled_dice(node: Node) -> Node:
    """Dice that only compute a count, a size or a threshold stay as they are."""
    match node:
        case Dice():
            return replace(node, count=_twice(node.count))
        case Modified():
            return _doubled_pool(node)
        case Digits() | Number() | GameRoll():
            return node
        case Parentheses() | Negation():
            return replace(node, inner=with_doubled_dice(node.inner))
        case Chain():
            return replace(node, operands=tuple(map(with_doubled_dice, node.operands)))
        case Group():
            return replace(node, members=tuple(map(with_doubled_dice, node.members)))
        case Call():
            return replace(node, arguments=tuple(map(with_doubled_dice, node.arguments)))


def _doubled_pool(node: Modified) -> Modified:
    """Twice the dice are kept too, or `2d6kh1` would still count one. Subtotals stay as many."""
    doubled = replace(node, target=with_doubled_dice(node.target))
    target = without_parentheses(node.target)
    if isinstance(target, Group) and len(target.members) > 1:
        return doubled
    modifiers = [
        replace(each, argument=_twice(each.argument)) if each.kind in SELECTIONS and each.argument else each
        for each in node.modifiers
    ]
    return replace(doubled, modifiers=tuple(modifiers))


def _twice(count: Node) -> Node:
    if isinstance(count, Number) and isinstance(count.value, int):
        return Number(count.span, 2 * count.value)
    return Chain(count.span, (count, Number(count.span, 2)), ("*",))
