"""Bringing back a player who is out."""

from bot.mafia.abilities.stages import REVIVING
from bot.mafia.engine.effects import revive
from bot.mafia.engine.statuses import status_of
from bot.mafia.model.abilities import Ability, Action, Players, Purpose, Resolution, Trait
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Reason
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Fate, Game, Outcome, Player

SHOWN = Trait("shown", mark="🪪")
"""A card has shown their role."""


def _past_reviving(_game: Game, player: Player) -> str | None:
    slaughtered = player.death is not None and player.death.fate is Fate.SLAUGHTERED
    return "past_reviving" if slaughtered or status_of(player, SHOWN) else None


def _revive(night: Resolution, action: Action) -> None:
    revive(night, action.target)


def nobody_out(game: Game, _player: Player) -> str | None:
    """Bars an ability that is aimed at the dead."""
    return None if any(not (player.alive or player.gone) for player in game.players) else "nobody_out"


REVIVE = Ability(
    "revive",
    Purpose.HELP,
    (Players(dead=True, unless=_past_reviving),),
    barred=nobody_out,
    stage=REVIVING,
    resolve=_revive,
    revives=True,
)


def _known_stranger(game: Game, reviver: Player, dead: Player) -> str | None:
    """A hidden role must not be told by the list of targets."""
    is_stranger = role_of(game, dead).faction is not role_of(game, reviver).faction
    return Reason.BAD_TARGET if game.rules[Option.REVEAL] and is_stranger else None


def _revive_own(night: Resolution, action: Action) -> None:
    game = night.evening
    if role_of(game, game[action.target]).faction is role_of(game, action.actor).faction:
        _revive(night, action)
    else:
        action.outcome = Outcome.FAILED


REVIVE_OWN = REVIVE.but(targets=(Players(dead=True, unless_for=_known_stranger),), resolve=_revive_own)
"""Only one of the reviver's own faction returns."""
