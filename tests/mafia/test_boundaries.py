"""The lines that import-linter cannot see, since they concern names and not modules."""

import ast
from pathlib import Path

import pytest

import bot
from bot.mafia.model.scenario import all_roles
from bot.mafia.model.ways import Mode
from tests.mafia.added.scenario import DEPOT

SOURCE = Path(bot.__file__).parent
RULES = [
    "mafia/engine",
    "mafia/abilities",
    "mafia/phases",
    "mafia/scenarios",
    "mafia/session",
    "players/basic.py",
]
PRESENTERS = [f"telegram/mafia/{part}" for part in ("views", "table", "presenters", "narrator.py")]


def nodes(place):
    paths = [SOURCE / place] if place.endswith(".py") else (SOURCE / place).rglob("*.py")
    found = [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]
    assert found
    return found


@pytest.mark.parametrize("place", RULES)
def test_no_rule_asks_which_way_the_game_is_played(place):
    ways = [
        node.attr
        for node in nodes(place)
        if isinstance(node, ast.Attribute) and node.attr in Mode.__members__
    ]
    compared = [ast.unparse(node) for node in nodes(place) if isinstance(node, ast.Compare)]
    assert (ways, [text for text in compared if ".mode " in text]) == ([], [])


@pytest.mark.parametrize("place", PRESENTERS)
def test_presenters_never_reach_for_the_game(place):
    names = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes(place)}
    assert names.isdisjoint({"game", "Game"})


@pytest.mark.parametrize("place", ["telegram/mafia", "hosting", "players"])
def test_no_role_is_known_outside_its_scenario(place):
    roles = {*all_roles(), *DEPOT.role}
    assert roles.isdisjoint(node.value for node in nodes(place) if isinstance(node, ast.Constant))
