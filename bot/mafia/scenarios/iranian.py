"""What the Iranian scenarios share: a mafia with a leader, and powers that are dealt once each."""

from typing import Any

from bot.mafia.engine.victory import draw_after
from bot.mafia.model.abilities import Ability
from bot.mafia.model.options import Option, OptionValue
from bot.mafia.model.scenario import Faction, Role

STALEMATE = draw_after(quiet_rounds=4)
"""A round more than elsewhere, as nobody can leave on the introduction night."""
FIXED: dict[Option, OptionValue] = {
    Option.VOTING: "open",
    Option.INTRO: 1,
    Option.FIRST_KILL: 0,
    Option.FIRST_CHECK: 0,
    Option.MAFIA_STATE: 0,
}


def mafia_with(*moves: Ability) -> Faction:
    """The kill comes first."""
    return Faction("mafia", side="mafia", hostile=True, suspicious=True, team=True, abilities=moves)


def power(name: str, emoji: str, faction: Faction, *abilities: Ability, **details: Any) -> Role:
    return Role(name, emoji, faction, abilities, unique=True, **details)


def plain_mafiosi(players: int) -> int:
    """At 9 and 10 one stands in for the third named mafioso, who comes with the eleventh player."""
    return (players in (9, 10)) + sum(players >= size for size in (12, 15, 18))
