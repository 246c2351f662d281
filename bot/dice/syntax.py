"""The syntax tree: what was written, before any die is rolled. Spans point into the typed text."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.dice.errors import Span
from bot.dice.systems.declaration import System

Value = int | float


class Kind(StrEnum):
    """The modifiers, as the echo writes them."""

    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"
    EXPLODE = "!"
    COMPOUND = "!!"
    PENETRATE = "!p"
    EXPLODE_ONCE = "!o"
    REROLL = "r"
    REROLL_ONCE = "ro"
    UNIQUE = "u"
    MINIMUM = "min"
    MAXIMUM = "max"
    SORT_UP = "s"
    SORT_DOWN = "sd"
    CRITICAL = "cs"
    FUMBLE = "cf"
    SUCCESS = ""
    FAILURE = "f"
    DOUBLE = "ds"


SELECTIONS = frozenset({Kind.KEEP_HIGHEST, Kind.KEEP_LOWEST, Kind.DROP_HIGHEST, Kind.DROP_LOWEST})
EXPLOSIONS = frozenset({Kind.EXPLODE, Kind.COMPOUND, Kind.PENETRATE, Kind.EXPLODE_ONCE})
REROLLS = frozenset({Kind.REROLL, Kind.REROLL_ONCE})
CLAMPS = frozenset({Kind.MINIMUM, Kind.MAXIMUM})
SORTS = frozenset({Kind.SORT_UP, Kind.SORT_DOWN})
MARKS = frozenset({Kind.CRITICAL, Kind.FUMBLE})
COUNTS = frozenset({Kind.SUCCESS, Kind.FAILURE, Kind.DOUBLE})


@dataclass(frozen=True, slots=True)
class Number:
    span: Span
    value: Value


@dataclass(frozen=True, slots=True)
class Dice:
    span: Span
    count: "Node"
    sides: "Node | None"
    """None for Fate dice."""


@dataclass(frozen=True, slots=True)
class Modifier:
    span: Span
    kind: Kind
    comparison: str
    """One of `< <= = >= >`, or empty where the modifier compares nothing."""
    argument: "Node | None"

    def written(self, argument: str) -> str:
        implied = self.comparison == "=" and self.kind is Kind.FAILURE
        return self.kind + ("" if implied else self.comparison) + argument


@dataclass(frozen=True, slots=True)
class Modified:
    """A pool and its modifiers. A success count, with its failures and doubles, is the last of them."""

    span: Span
    target: "Node"
    modifiers: tuple[Modifier, ...]

    @property
    def is_count(self) -> bool:
        return self.modifiers[-1].kind in COUNTS


@dataclass(frozen=True, slots=True)
class Parentheses:
    span: Span
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Labelled(Parentheses):
    """`2d6[fire]`. Like parentheses, it changes only the echo."""

    label: str


@dataclass(frozen=True, slots=True)
class Digits(Parentheses):
    """`dd66`, which stands for the sum inside it: `(d6*10 + d6)`."""

    sizes: str


@dataclass(frozen=True, slots=True)
class Group:
    """Braces. Under a modifier, several members act as a die each, and a single one pools its dice."""

    span: Span
    members: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Negation:
    span: Span
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operands joined left to right by `+ -`, by `* / %`, or two of them by `**`.

    It is flat so that a long sum does not make a deep tree.
    """

    span: Span
    operands: tuple["Node", ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Call:
    span: Span
    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class GameRoll:
    """A game system's roll, such as `coc 60`. It is always a whole tree."""

    span: Span
    system: System


Node = GameRoll | Number | Dice | Modified | Parentheses | Group | Negation | Chain | Call


class Roll(NamedTuple):
    """One of the rolls in a message."""

    span: Span
    """The notation, without the label; empty where none was typed."""
    tree: Node
    difficulty: Node | None = None
    """What follows `vs` or `ac`."""
    repeats: int = 1
    label: str | None = None
    shorthand: bool = False
    """Whether its dice were only implied: by `20`, by `4 6` or by nothing at all."""
    attack: bool = False
    """Whether the difficulty is an armour class. The rolls after it, up to the next attack, need a hit."""
    doubled: bool = False
    """Whether `crit` has doubled its dice."""

    @property
    def names_die(self) -> bool:
        return not self.shorthand and any(isinstance(node, Dice | GameRoll) for node in walk(self.tree))


def children(node: Node) -> tuple[Node, ...]:
    """In written order, computed counts, sizes and thresholds included."""
    match node:
        case Dice():
            return (node.count, node.sides) if node.sides else (node.count,)
        case Modified():
            return (node.target, *[modifier.argument for modifier in node.modifiers if modifier.argument])
        case Chain():
            return node.operands
        case Parentheses() | Negation():
            return (node.inner,)
        case Group():
            return node.members
        case Call():
            return node.arguments
        case Number() | GameRoll():
            return ()


def walk(tree: Node) -> Iterator[Node]:
    """Every node, each before its children."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(children(node))


def without_parentheses(node: Node) -> Node:
    while isinstance(node, Parentheses):
        node = node.inner
    return node
