"""A team's shot that each member makes alone, and that hits only if all have named the same player."""

from collections.abc import Collection, Iterator

from bot.dice.chance import shuffled
from bot.mafia.abilities.attack import KILL
from bot.mafia.engine.chance import stream
from bot.mafia.engine.effects import attack
from bot.mafia.engine.memory import recall, remember
from bot.mafia.engine.teams import members
from bot.mafia.model.abilities import Action, Cause, Players, Resolution
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Event, Team
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Game, Outcome, Player

_ORDER = "shooting_order"


def _agree_on_order(change: Change, _fresh: Collection[int]) -> Iterator[Event]:
    """Computer players cannot confer or signal, so they keep to a rolled order, which their team is told."""
    game = change.game
    team = next(faction for faction in scenario_of(game).factions if UNSEEN_SHOT in faction.abilities)
    own = members(game, team)
    if not recall(game, _ORDER) and any(member.computer for member in own):
        order = shuffled([player.id for player in game.players if player not in own], stream(game, _ORDER))
        remember(game, _ORDER, *order)
        yield Announced("shooting_order", audience=Team(team.id), others=tuple(order))


def _out_of_order(game: Game, shooter: Player, target: Player) -> str | None:
    if not (shooter.automatic and recall(game, _ORDER)):
        return None
    due = next((player for player in recall(game, _ORDER) if game[player].alive), None)
    return None if target.id == due else "bad_target"


def _shoot(night: Resolution, action: Action) -> None:
    game = night.evening
    agreeing = [
        each for each in night.actions if (each.ability, each.aimed) == (action.ability, action.aimed)
    ]
    if len(agreeing) == len(members(game, role_of(game, action.actor).faction)):
        attack(night, action, Cause("mafia"))
    else:
        action.outcome = Outcome.FAILED


UNSEEN_SHOT = KILL.but(
    targets=(Players(self_too=True, unless_for=_out_of_order),),
    team_vote=None,
    wording="unseen_shot",
    resolve=_shoot,
    review=_agree_on_order,
)
