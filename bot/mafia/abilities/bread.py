"""A player on whom their side's bread depends: it lasts for three dusks after their death."""

from collections.abc import Iterator, Sequence

from bot.mafia.abilities.stages import INVESTIGATING
from bot.mafia.engine.deaths import lynched_today
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import Resolution, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Event
from bot.mafia.model.state import Death, Player, Status

_DUSKS = 3


def _warn(night: Resolution, baker: Player, status: Status) -> None:
    game = night.change.game
    if status.until == game.phase.half + 1 and not game[baker.id].alive:
        night.secrets.append(Announced("last_bread"))


LAST_BREAD = Trait("last_bread", stage=INVESTIGATING, resolve=_warn)
"""On the dead Baker, until the day at whose end it runs out."""


def _count_down(change: Change, baker: Player, _status: Status, deaths: Sequence[Death]) -> Iterator[Event]:
    game = change.game
    if baker.alive:
        if left := status_of(baker, LAST_BREAD):
            take(change, baker.id, left)
            yield Announced("baker_back", baker.id)
    elif any(death.player == baker.id for death in deaths):
        last_day = game.phase.number + _DUSKS - (not lynched_today(game))
        give(change, baker.id, LAST_BREAD, lasts=2 * last_day - game.phase.half + 1)
        yield Announced("baker_dead", baker.id)


BAKES = Trait("bakes", after_deaths=_count_down, gives=(LAST_BREAD,))
