"""Votes that count twice."""

from bot.mafia.engine.statuses import give, status_of
from bot.mafia.model.abilities import Ability, Purpose, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Choice, Game, Player

DOUBLE_VOTE = Trait("double_vote", votes=2)
REVEALED = Trait("revealed", mark="🟢", votes=2, trust=1)


def _already_revealed(_game: Game, player: Player) -> Reason | None:
    return Reason.FINAL if status_of(player, REVEALED) else None


def _reveal(change: Change, player: Player, _choice: Choice) -> None:
    give(change, player.id, REVEALED)
    change.emit(Announced("mayor", player.id))


REVEAL = Ability(
    "reveal",
    Purpose.STEP_FORWARD,
    when=When.DAY,
    barred=_already_revealed,
    at_once=_reveal,
    gives=(REVEALED,),
)
