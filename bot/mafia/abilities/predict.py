"""The dead may predict the winner, once."""

from bot.mafia.engine.knowledge import dead_may_return, possible_roles
from bot.mafia.model.abilities import Ability, Names, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Player


def _contenders(game: Game) -> list[str]:
    return list(dict.fromkeys(role.faction.id for role in possible_roles(game) if role.faction.contends))


def _cannot_predict(game: Game, player: Player) -> Reason | None:
    if dead_may_return(game):
        return Reason.MAY_RETURN
    return Reason.FINAL if player.prediction else None


def _predict(change: Change, player: Player, choice: Choice) -> None:
    change.update(player.id, prediction=choice.targets[0])


PREDICT = Ability(
    "predict",
    Purpose.HELP,
    (Names("mafia.faction.{}", _contenders),),
    When.DEAD,
    nobody=None,
    barred=_cannot_predict,
    at_once=_predict,
)
