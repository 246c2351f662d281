"""Peeking at the mafia's kill, at the risk of being seen."""

from bot.mafia.abilities.stages import INVESTIGATING
from bot.mafia.engine.chance import stream
from bot.mafia.engine.effects import notify, report
from bot.mafia.engine.night import NO_RESULT
from bot.mafia.engine.offers import only_meets
from bot.mafia.model.abilities import Ability, Action, Learns, Purpose, Resolution
from bot.mafia.model.events import Announced, Team
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Finding, Outcome

_MAFIA = "mafia"


def _peek(night: Resolution, action: Action) -> None:
    game, witness = night.evening, action.actor.id
    carriers = [
        other.actor.id
        for other in night.actions
        if other.ability.team_vote and other.outcome is not Outcome.BLOCKED
        if role_of(game, other.actor).faction.id == _MAFIA
    ]
    if carriers:
        family = tuple(role.id for role in scenario_of(game).roles if role.faction.id == _MAFIA)
        report(night, witness, Finding(game.phase.number, PEEK.id, carriers[0], PEEK.id, roles=family))
    else:
        notify(night, witness, NO_RESULT)
    if stream(game, "peek", game.phase.number, game.seat(witness))(3) == 1:
        night.secrets.append(Announced("peeked", witness, Team(_MAFIA)))


PEEK: Ability = Ability(
    "peek",
    Purpose.GAMBLE,
    nights=lambda rules, night: not only_meets(rules, night),
    stage=INVESTIGATING,
    resolve=_peek,
    learns=Learns.ROLES,
)
