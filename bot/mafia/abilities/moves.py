"""The mafia's one move of the night, where their leader chooses it: a kill, a guess or a purchase."""

from collections.abc import Collection
from functools import partial

from bot.mafia.abilities.attack import KILL
from bot.mafia.abilities.stages import CONVERTING, KILLING, SLAUGHTERING
from bot.mafia.engine.deal import change_role
from bot.mafia.engine.effects import block, kill
from bot.mafia.engine.knowledge import possible_roles
from bot.mafia.model.abilities import Ability, Action, Cause, Names, Players, Purpose, Resolution, TeamVote
from bot.mafia.model.events import Announced, Team
from bot.mafia.model.refusals import Reason
from bot.mafia.model.scenario import Role, role_of, scenario_of
from bot.mafia.model.state import Fate, Game, Outcome, Player

_MOVE = "move"


def leaders_kill(*ranks: str) -> Ability:
    """List it first among the faction's abilities."""
    return KILL.but(slot=_MOVE, wording="leaders_kill", team_vote=TeamVote(carriers=ranks, by_rank=True))


def _one_of_us(game: Game, actor: Player, target: Player) -> str | None:
    return "own_team" if role_of(game, actor).faction is role_of(game, target).faction else None


_AN_OUTSIDER = Players(unless_for=_one_of_us)


def _powers(but: Collection[Role], game: Game) -> list[str]:
    """The roles that may be in play, but for the plain one and the mafia's own."""
    left_out = (scenario_of(game).roles[0], *but)
    return [role.id for role in possible_roles(game) if role not in left_out and not role.faction.team]


def _is_right(night: Resolution, action: Action) -> bool:
    if night.evening[action.target].role != action.reached[1]:
        action.outcome = Outcome.FAILED
    return action.outcome is Outcome.DONE


def _slaughter(night: Resolution, action: Action) -> None:
    if _is_right(night, action):
        block(night, action.target)
        kill(night, action.target, Cause("slaughter", Fate.SLAUGHTERED))


def _guess(night: Resolution, action: Action) -> None:
    if _is_right(night, action):
        kill(night, action.target, Cause("guessed"))


def sixth_sense(of: str, but: Collection[Role] = ()) -> Ability:
    return Ability(
        "sixth_sense",
        Purpose.GAMBLE,
        (_AN_OUTSIDER, Names(None, partial(_powers, but))),
        nobody=None,
        slot=_MOVE,
        barred=lambda game, _player: None if _powers(but, game) else Reason.NOT_IN_SCENARIO,
        team_vote=TeamVote(only=of),
        stage=SLAUGHTERING,
        resolve=_slaughter,
    )


def guess(of: str, but: Collection[Role]) -> Ability:
    return sixth_sense(of, but).but(id="guess", uses=1, stage=KILLING, resolve=_guess)


def _nobody_lost(game: Game, player: Player) -> str | None:
    team = role_of(game, player).faction
    lost = any(not other.alive and role_of(game, other).faction is team for other in game.players)
    return None if lost else "nobody_lost"


def _buy(night: Resolution, action: Action) -> None:
    game = night.change.game
    target = game[action.target]
    night.secrets.append(Announced("purchase"))
    if target.alive and role_of(game, target) is scenario_of(game).roles[0]:
        night.secrets += [
            change_role(night.change, target.id, "mafioso"),
            Announced("bought", target.id, Team(role_of(game, action.actor).faction.id)),
        ]
        game.last_loss = game.phase.half
    else:
        action.outcome = Outcome.FAILED


def buy(of: str) -> Ability:
    return Ability(
        "buy",
        Purpose.PREY,
        (_AN_OUTSIDER,),
        nobody=None,
        slot=_MOVE,
        uses=1,
        barred=_nobody_lost,
        team_vote=TeamVote(only=of),
        stage=CONVERTING,
        resolve=_buy,
    )
