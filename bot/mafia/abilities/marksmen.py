"""Townspeople who shoot at their own risk, and the shield against them."""

from bot.mafia.abilities.limits import oneself_at_most
from bot.mafia.abilities.stages import AVENGING, KILLING, PROTECTING
from bot.mafia.engine.effects import attack, kill
from bot.mafia.engine.statuses import give, status_of
from bot.mafia.engine.teams import team_leaders, voting_factions
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Cause, Players, Purpose, Resolution, Trait
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Choice, Game, Outcome, Player

SHIELDED = Trait("shielded")
"""Safe from a marksman, and from nobody else."""
_MISFIRE = Cause("misfire")


def _same_side(game: Game, one: Player, other: Player) -> bool:
    return role_of(game, one).faction is role_of(game, other).faction


def _shoot(night: Resolution, action: Action) -> None:
    if _same_side(night.evening, action.actor, night.evening[action.target]):
        action.outcome = Outcome.FAILED
        kill(night, action.actor.id, _MISFIRE)
    elif status_of(night.change.game[action.target], SHIELDED):
        action.outcome = Outcome.FAILED
    else:
        attack(night, action, Cause("marksman"))


RISKY_SHOT = Ability(
    "shoot", Purpose.GAMBLE, (ANOTHER,), command="kill", wording="risky_shot", stage=KILLING, resolve=_shoot
)


def _shield(night: Resolution, action: Action) -> None:
    give(night.change, action.target, SHIELDED, lasts=1)


def _cannot_shield(game: Game, actor: Player, target: Player) -> str | None:
    spent = oneself_at_most(1, SHIELD.id).unless_for
    assert spent is not None
    return spent(game, actor, target) if _same_side(game, actor, target) else "not_own_team"


SHIELD = Ability(
    "shield",
    Purpose.HELP,
    (Players(self_too=True, unless_for=_cannot_shield),),
    command="heal",
    stage=PROTECTING,
    resolve=_shield,
    gives=(SHIELDED,),
)


def _not_shot(game: Game, player: Player) -> str | None:
    """A moderator can ask him once he is shot. Elsewhere the wait would tell, so he chooses beforehand."""
    shots = (choice for faction in voting_factions(game) for choice in team_leaders(game, faction))
    return None if game.rules.way.private_line or Choice("kill", (player.id,)) in shots else "not_shot"


def _avenge(night: Resolution, action: Action) -> None:
    game, commando = night.evening, action.actor
    shot = next((a for a in night.pending if a.ability.id == "kill" and a.target == commando.id), None)
    if shot is None or shot.outcome is not Outcome.DONE:
        night.actions = [other for other in night.actions if other is not action]
        return
    shot.outcome, target = Outcome.FAILED, game[action.target]
    assert shot.ability.team_vote is not None
    if _same_side(game, commando, target):
        action.outcome = Outcome.FAILED
        kill(night, commando.id, _MISFIRE)
    elif target.role == shot.ability.team_vote.carriers[0]:
        action.outcome = Outcome.FAILED
    else:
        kill(night, target.id, Cause("marksman"))


AVENGE = Ability("avenge", Purpose.HINDER, (ANOTHER,), barred=_not_shot, stage=AVENGING, resolve=_avenge)
