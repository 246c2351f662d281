"""The clock by which a lobby starts itself."""

from bot.mafia.model.change import Change
from bot.mafia.model.events import CountdownChanged
from bot.mafia.model.options import Option
from bot.mafia.model.state import Game
from bot.mafia.session.setups import setup

PUBLIC_QUORUM = 5
OFFER_SECONDS = 60
_PUBLIC_SECONDS = 60
_HOSTED_SECONDS = 120
_AFTER_JOIN_SECONDS = 30


def review_countdown(change: Change) -> None:
    """It runs for as long as the lobby is ready."""
    game = change.game
    seconds = _PUBLIC_SECONDS if game.rules.way.starts_itself else _HOSTED_SECONDS
    if (ready := _is_ready(game)) == (game.phase.deadline is None):
        count_down(change, change.now + seconds if ready else None)


def restart_countdown(change: Change) -> None:
    """After a change of settings, which the players need time to read."""
    if _is_ready(change.game):
        count_down(change, change.now + _HOSTED_SECONDS)
    else:
        review_countdown(change)


def leave_time_to_join(change: Change) -> None:
    """Friends come in together. A public lobby does not wait, since strangers could keep it waiting."""
    review_countdown(change)
    deadline, soonest = change.game.phase.deadline, change.now + _AFTER_JOIN_SECONDS
    if deadline is not None and deadline < soonest and not change.game.rules.way.starts_itself:
        count_down(change, soonest)


def count_down(change: Change, deadline: float | None) -> None:
    game = change.game
    change.update_phase(deadline=deadline, extensions=0)
    game.computers_offered = False
    game.offer_at = change.now + OFFER_SECONDS if deadline is None and game.rules.way.starts_itself else None
    change.emit(CountdownChanged(deadline))


def _is_ready(game: Game) -> bool:
    if game.rules.way.starts_itself:
        return len(game.players) >= PUBLIC_QUORUM
    wanted = game.rules.way.timed and game.rules[Option.AUTO_START] and game.people
    return bool(wanted) and setup(game).fault is None
