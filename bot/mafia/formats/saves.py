"""The format of saved games. An older one is upgraded as JSON, before it is decoded."""

from typing import Any

from bot.mafia.formats import save_1
from bot.mafia.model.scenario import SCENARIOS
from bot.mafia.model.state import Game

FORMAT_VERSION = 2

_UPGRADES = {1: save_1.upgrade}


def upgrade_game(saved: dict[str, Any], version: int) -> dict[str, Any]:
    for older in range(version, FORMAT_VERSION):
        saved = _UPGRADES[older](saved)
    return saved


def is_playable(game: Game) -> bool:
    """False for a scenario, or a revision of one, that only newer code knows."""
    scenario = SCENARIOS.get(game.rules.scenario)
    return scenario is not None and game.rules.revision <= scenario.revision
