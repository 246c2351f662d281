"""Refuses trees that parse but have no meaning, whatever the dice might show."""

from bot.dice.arithmetic import FUNCTIONS
from bot.dice.errors import Code, NotationError
from bot.dice.limits import MAX_NESTING
from bot.dice.syntax import (
    COUNTS,
    EXPLOSIONS,
    REROLLS,
    Call,
    Chain,
    Dice,
    Group,
    Kind,
    Modified,
    Negation,
    Node,
    Number,
    Parentheses,
    children,
    without_parentheses,
)

_NESTING = (Parentheses, Group, Call, Negation)
_ROLLING_AGAIN = EXPLOSIONS | REROLLS | {Kind.UNIQUE}


def check(tree: Node, difficulty: Node | None) -> None:
    if difficulty is None:
        _check(tree, depth=0, may_count=True)
    else:
        _check(tree, depth=0, may_count=False)
        _check(difficulty, depth=0, may_count=True)


def _check(node: Node, depth: int, may_count: bool) -> None:
    if isinstance(node, Dice) and isinstance(node.count, Number) and isinstance(node.sides, Number):
        return
    if isinstance(node, Modified) and isinstance(node.target, Modified):
        # Only a count is ever modified again. A long run of them is deep, so refuse it on the way down.
        raise NotationError(Code.COUNT_IN_ARITHMETIC, node.target.span)
    if isinstance(node, _NESTING) or (isinstance(node, Chain) and node.operators[0] == "**"):
        depth += 1
        if depth > MAX_NESTING:
            raise NotationError(Code.TOO_DEEP, node.span, MAX_NESTING)
    encloses_count = isinstance(node, Group) or (may_count and isinstance(node, Parentheses))
    for child in children(node):
        if not isinstance(child, Number):
            _check(child, depth, encloses_count)
    if isinstance(node, Modified):
        _check_modifiers(node)
        if not may_count and node.is_count:
            raise NotationError(Code.COUNT_IN_ARITHMETIC, node.span)
    elif isinstance(node, Call) and not FUNCTIONS[node.function].takes(len(node.arguments)):
        raise NotationError(Code.ARGUMENTS, node.span)


def _check_modifiers(node: Modified) -> None:
    if isinstance(node.target, Dice) or _is_dice(node.target):
        return
    if _is_subtotals(node.target):
        for modifier in node.modifiers:
            if modifier.kind in _ROLLING_AGAIN:
                raise NotationError(Code.SUBTOTAL_REROLL, modifier.span)
        return
    first = node.modifiers[0]
    if first.kind in COUNTS:
        raise NotationError(Code.COUNT_WITHOUT_DICE, first.span)
    if isinstance(without_parentheses(node.target), Group):
        raise NotationError(Code.MIXED_GROUP, node.span)
    raise NotationError(Code.NO_DICE, first.span)


def _is_dice(node: Node, in_braces: bool = False) -> bool:
    """Whether it comes to one pool of real dice."""
    match without_parentheses(node):
        case Dice():
            return True
        case Modified() as modified:
            return not modified.is_count and _is_dice(modified.target)
        case Group(members=[member]):
            return _is_dice(member, in_braces=True)
        case Chain(operands=operands, operators=operators) if in_braces and set(operators) == {"+"}:
            return all(_is_dice(operand, in_braces) for operand in operands)
    return False


def _is_subtotals(node: Node) -> bool:
    match without_parentheses(node):
        case Group(members=members):
            return len(members) > 1
        case Modified() as modified:
            return not modified.is_count and _is_subtotals(modified.target)
    return False
