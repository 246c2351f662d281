"""Abilities whose result dawn tells everyone."""

from bot.mafia.abilities.stages import CONVERTING, INVESTIGATING, KILLING
from bot.mafia.engine.deal import change_role
from bot.mafia.engine.effects import kill
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Cause, Names, Purpose, Resolution, Trait
from bot.mafia.model.events import Announced
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Outcome, Player, Status

EXPOSED = Trait("exposed", mark="🚩", trust=-1)


def _pay_for_it(night: Resolution, player: Player, _status: Status) -> None:
    kill(night, player.id, Cause("exposure"))


DOOMED = Trait("doomed", follows_role=True, stage=KILLING, resolve=_pay_for_it)


def _expose(night: Resolution, action: Action) -> None:
    change, game = night.change, night.change.game
    if not (game[action.actor.id].alive and game[action.target].alive):
        action.outcome, action.spends_use = Outcome.FAILED, False
    elif role_of(game, night.evening[action.target]).faction.team:
        give(change, action.target, EXPOSED)
        give(change, action.actor.id, DOOMED, lasts=3)
        night.secrets.append(Announced("exposed", action.target))
    else:
        action.outcome = Outcome.FAILED


EXPOSE = Ability(
    "expose", Purpose.HINDER, (ANOTHER,), stage=INVESTIGATING, resolve=_expose, gives=(EXPOSED, DOOMED)
)


def _inquire(night: Resolution, _action: Action) -> None:
    game = night.change.game
    out = [player.role for player in game.players if not player.alive]
    roles = tuple(sorted(out, key=list(scenario_of(game).role).index))
    night.secrets.append(Announced("roles_out", roles=roles) if roles else Announced("nobody_out"))


# The answer is a target, so that a yes can be taken back like any other choice.
INQUIRE = Ability(
    "inquire",
    Purpose.GAMBLE,
    (Names("mafia.answer.{}", lambda _game: ("yes",)),),
    nobody="no",
    stage=INVESTIGATING,
    resolve=_inquire,
)


def _sell(night: Resolution, action: Action) -> None:
    """The announcement is the same for a player who had no ability to lose."""
    game = night.change.game
    target = game[action.target]
    faction = role_of(game, target).faction
    plain = next(role for role in scenario_of(game).roles if role.faction is faction)
    if not target.alive:
        action.outcome, action.spends_use = Outcome.FAILED, False
        return
    night.secrets.append(Announced("sold", target.id))
    if target.role != plain.id:
        night.secrets.append(change_role(night.change, target.id, plain.id))


SELL = Ability("sell", Purpose.GAMBLE, (ANOTHER,), stage=CONVERTING, resolve=_sell)
