"""Traits that tie a player's fate or win to something other than a faction."""

from collections.abc import Collection, Iterator, Sequence

from bot.mafia.engine.deal import change_role
from bot.mafia.engine.deaths import LYNCHED
from bot.mafia.engine.statuses import give, status_of
from bot.mafia.model.abilities import Cause, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import DRAW, Death, Fate, Game, Player, Status


def _heartbreak(_game: Game, status: Status, dead: Collection[int]) -> Cause | None:
    return Cause("heartbreak", Fate.HEARTBREAK, telling=True) if status.other in dead else None


LOVERS = Trait("lovers", trust=1, dies_with=_heartbreak)

WINS_IF_ALIVE = Trait("wins_if_alive", shares_win=lambda _game, player, _winner: player.alive)
WINS_IF_TOWN_LOSES = Trait(
    "wins_if_town_loses", shares_win=lambda _game, _, winner: winner not in ("town", DRAW), favours_evil=True
)
FULFILLED = Trait("fulfilled", shares_win=lambda _game, _player, _winner: True)
"""Has had the lynch that they wanted, and wins whatever they become."""


def _await_lynch(change: Change, player: Player, status: Status, deaths: Sequence[Death]) -> Iterator[Event]:
    """Of the other party, or with none of the holder. Who loses the other party becomes a Jester."""
    wanted = change.game[status.other or player.id]
    if any(death.player == wanted.id and death.cause == LYNCHED.id for death in deaths):
        give(change, player.id, FULFILLED)
    elif player.alive and not wanted.alive and not status_of(player, FULFILLED):
        yield change_role(change, player.id, "jester")


WINS_IF_LYNCHED = Trait("wins_if_lynched", after_deaths=_await_lynch, gives=(FULFILLED,))
WINS_IF_TARGET_LYNCHED = Trait(
    "target", trust=-1, dealt_against="town", after_deaths=_await_lynch, gives=(FULFILLED,)
)


def _inherit(change: Change, heir: Player, _status: Status, _deaths: Sequence[Death]) -> Iterator[Event]:
    game = change.game
    if heir.alive and all(role_of(game, other).faction.id != "mafia" for other in game.living):
        yield change_role(change, heir.id, "mafioso")


MAFIAS_HEIR = Trait(
    "mafias_heir",
    after_deaths=_inherit,
    shares_win=lambda _game, _player, winner: winner == "mafia",
    favours_evil=True,
)
