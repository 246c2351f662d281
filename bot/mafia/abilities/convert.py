"""Bringing players into the cult, which may die with its leader."""

from collections.abc import Collection

from bot.mafia.abilities.stages import CONVERTING
from bot.mafia.engine.deal import change_role
from bot.mafia.engine.statuses import status_of
from bot.mafia.model.abilities import Ability, Action, Cause, Players, Purpose, Resolution, Trait
from bot.mafia.model.events import Announced, Team
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Reason
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Fate, Game, Outcome, Player, Status

_CULT, _LEADER, _CONVERT = "cult", "cult_leader", "cultist"


def _follows_leader(game: Game, _status: Status, dead: Collection[int]) -> Cause | None:
    leaderless = game.rules[Option.CASCADE] and any(game[player].role == _LEADER for player in dead)
    return Cause("cascade", Fate.FOLLOWED, telling=True) if leaderless else None


FOLLOWER = Trait("follower", noted_with=Option.CASCADE, dies_with=_follows_leader)
STEADFAST = Trait("steadfast")
"""Cannot be converted. Nor can anyone who is hostile already."""


def _in_the_cult(game: Game, player: Player) -> Reason | None:
    return Reason.BAD_TARGET if role_of(game, player).faction.id == _CULT else None


def _resting(game: Game, leader: Player) -> Reason | None:
    """The night after a conversion that took."""
    last_night = game.nights[-1].deeds if game.nights else ()
    converted = any(
        (deed.actor, deed.ability, deed.outcome) == (leader.id, CONVERT.id, Outcome.DONE)
        for deed in last_night
    )
    return Reason.NOT_TONIGHT if converted else None


def _convert(night: Resolution, action: Action) -> None:
    game = night.change.game
    leader, target = game[action.actor.id], game[action.target]
    if (
        not (leader.alive and target.alive)
        or status_of(target, STEADFAST)
        or role_of(game, target).faction.hostile
    ):
        action.outcome = Outcome.FAILED
        return
    night.secrets += [
        change_role(night.change, target.id, _CONVERT),
        Announced("recruited", target.id, Team(_CULT)),
    ]
    game.last_loss = game.phase.half


CONVERT = Ability(
    "convert",
    Purpose.PREY,
    (Players(unless=_in_the_cult),),
    barred=_resting,
    stage=CONVERTING,
    resolve=_convert,
)
