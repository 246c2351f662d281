"""Attacks at night. They are simultaneous: nobody is dead until all have been made."""

from collections.abc import Callable

from bot.mafia.abilities.stages import KILLING
from bot.mafia.engine.effects import attack, kill
from bot.mafia.model.abilities import ANOTHER, ANYONE, Ability, Action, Cause, Purpose, Resolution, TeamVote
from bot.mafia.model.scenario import role_of


def attacking(cause: Cause) -> Callable[[Resolution, Action], None]:
    """Resolves a plain attack."""

    def resolve(night: Resolution, action: Action) -> None:
        attack(night, action, cause)

    return resolve


def _shoot(night: Resolution, action: Action) -> None:
    """Whoever kills one of their own faction dies too, past saving."""
    game, victim = night.evening, attack(night, action, Cause("vigilante"))
    if victim and role_of(game, game[victim]).faction is role_of(game, action.actor).faction:
        kill(night, action.actor.id, Cause("guilt"))


KILL = Ability(
    "kill",
    Purpose.PREY,
    (ANYONE,),
    team_vote=TeamVote(),
    command="kill",
    stage=KILLING,
    resolve=attacking(Cause("mafia")),
)
STAB = Ability(
    "stab", Purpose.PREY, (ANOTHER,), command="kill", stage=KILLING, resolve=attacking(Cause("serial_killer"))
)
SHOOT = Ability("shoot", Purpose.STRIKE, (ANOTHER,), command="kill", stage=KILLING, resolve=_shoot)
