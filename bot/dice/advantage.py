"""`adv` and `dis`: the first d20 becomes two, of which one is kept."""

from dataclasses import replace

from bot.dice.errors import Code, NotationError, Span
from bot.dice.syntax import (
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
)


def with_advantage(tree: Node, keep: Kind, word: Span) -> Node:
    changed = _doubled(tree, Modifier(word, keep, "", Number(word, 1)))
    if changed is None:
        raise NotationError(Code.NO_D20, word)
    return changed


def _doubled(node: Node, keep: Modifier) -> Node | None:
    """The node with its first d20 doubled, or None if it has none."""
    match node:
        case Dice(count=Number(value=1), sides=Number(value=20)):
            return Modified(node.span, replace(node, count=Number(node.span, 2)), (keep,))
        case Modified() if target := _doubled(node.target, keep):
            return replace(node, target=target)
        case Parentheses() | Negation() if inner := _doubled(node.inner, keep):
            return replace(node, inner=inner)
        case Chain() if operands := _first_doubled(node.operands, keep):
            return replace(node, operands=operands)
        case Group() if members := _first_doubled(node.members, keep):
            return replace(node, members=members)
        case Call() if arguments := _first_doubled(node.arguments, keep):
            return replace(node, arguments=arguments)
    return None


def _first_doubled(nodes: tuple[Node, ...], keep: Modifier) -> tuple[Node, ...] | None:
    for index, node in enumerate(nodes):
        if changed := _doubled(node, keep):
            return (*nodes[:index], changed, *nodes[index + 1 :])
    return None
