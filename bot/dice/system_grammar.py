"""Writes the declarations out as rules for the grammar, and reads a system back from what they match."""

import re
from functools import cache
from typing import get_type_hints

from lark import Token, Tree

from bot.dice.errors import Code, NotationError
from bot.dice.limits import MAX_DICE
from bot.dice.syntax import GameRoll
from bot.dice.systems.arguments import Argument, span_of
from bot.dice.systems.declaration import System
from bot.dice.systems.games import SYSTEMS


def system_rules() -> str:
    """`system` has a rule under it for each game, and that has one for each field. They keep every token."""
    rules = ["?system: " + " | ".join(f"game_{name}" for name in SYSTEMS)]
    for name, system in SYSTEMS.items():
        arguments = _arguments(system)
        fields = {field: f"game_{name}__{field}" for field in arguments}
        word = "(" + " | ".join(f'"{word}"' for word in system.words) + ")"
        rules.append(f"!game_{name}: {system.syntax.format(word=word, **fields)}")
        rules += [f"!{fields[field]}: {argument.syntax}" for field, argument in arguments.items()]
    return "\n".join(rules) + "\n"


def system_keywords() -> frozenset[str]:
    """Every word in those rules, such as `vtm` and `hunger`. Single letters are left out."""
    return frozenset(re.findall(r'"(\w{2,})"', system_rules()))


def read_system(tree: Tree[Token]) -> GameRoll:
    game = SYSTEMS[tree.data.removeprefix("game_")]
    arguments, span = _arguments(game), span_of(_tokens(tree))
    fields = {part.data.partition("__")[2]: part for part in tree.children if isinstance(part, Tree)}
    try:
        system = game(**{field: arguments[field].read(_tokens(part)) for field, part in fields.items()})
        if not any(dice.count for dice in system.dice()):
            raise NotationError(Code.SYSTEM_NUMBER, span, allowed=range(1, MAX_DICE + 1))
    except NotationError as error:
        if error.code is Code.SYSTEM_NUMBER:
            error.system = game.id
        raise
    return GameRoll(span, system)


@cache
def _arguments(system: type[System]) -> dict[str, Argument]:
    hints = get_type_hints(system, include_extras=True)
    return {field: hint.__metadata__[0] for field, hint in hints.items() if hasattr(hint, "__metadata__")}


def _tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(lambda _: True))
