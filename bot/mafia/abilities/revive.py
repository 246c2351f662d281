"""Bringing back a player who is out."""

from bot.mafia.abilities.stages import REVIVING
from bot.mafia.engine.effects import revive
from bot.mafia.engine.statuses import status_of
from bot.mafia.model.abilities import Ability, Action, Players, Purpose, Resolution, Trait
from bot.mafia.model.state import Fate, Game, Player

SHOWN = Trait("shown", mark="🪪")
"""A card has shown their role."""


def _past_reviving(_game: Game, player: Player) -> str | None:
    slaughtered = player.death is not None and player.death.fate is Fate.SLAUGHTERED
    return "past_reviving" if slaughtered or status_of(player, SHOWN) else None


def _revive(night: Resolution, action: Action) -> None:
    revive(night, action.target)


REVIVE = Ability(
    "revive",
    Purpose.HELP,
    (Players(dead=True, unless=_past_reviving),),
    barred=lambda game, _player: "nobody_out" if len(game.living) == len(game.players) else None,
    stage=REVIVING,
    resolve=_revive,
    revives=True,
)
