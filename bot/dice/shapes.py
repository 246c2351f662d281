"""What the usage log may know of a roll: its dice and modifiers, and no number that could identify anyone."""

from collections.abc import Iterable

from bot.dice.syntax import Dice, Digits, GameRoll, Group, Modified, Negation, Node, Number, Roll, children

_LARGEST_LOGGED = 1_000
_LONGEST_SHAPE = 100


def shape(rolls: Iterable[Roll]) -> str:
    """`6x4d6kh3+2 "stats"; d20` is `6x4d6kh3;1d20`. Large and computed numbers become N."""
    shapes = ((f"{roll.repeats}x" if roll.repeats > 1 else "") + _pools(roll.tree) for roll in rolls)
    return ";".join(filter(None, shapes))[:_LONGEST_SHAPE]


def _pools(node: Node) -> str:
    match node:
        case GameRoll():
            return node.system.id
        case Dice():
            return f"{_number(node.count)}d{_number(node.sides) if node.sides else 'F'}"
        case Digits():
            return f"dd{node.sizes}"
        case Modified():
            written = (modifier.written(_number(modifier.argument)) for modifier in node.modifiers)
            return target + "".join(written) if (target := _pools(node.target)) else ""
        case Group():
            members = ",".join(filter(None, map(_pools, node.members)))
            return f"{{{members}}}" if members else ""
        case _:
            return "+".join(filter(None, map(_pools, children(node))))


def _number(node: Node | None) -> str:
    match node:
        case None:
            return ""
        case Number(value=int(value)) if value <= _LARGEST_LOGGED:
            return str(value)
        case Negation():
            return "-" + _number(node.inner)
        case _:
            return "N"
