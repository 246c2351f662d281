"""Marking a player, whose role everyone is shown when the marker dies."""

from collections.abc import Iterator, Sequence

from bot.mafia.abilities.stages import INVESTIGATING
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Purpose, Resolution, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Event
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Death, Player, Status


def _prophesy(change: Change, oracle: Player, status: Status, _deaths: Sequence[Death]) -> Iterator[Event]:
    """A convert has lost the gift with the role."""
    if oracle.alive or status.other is None:
        return
    take(change, oracle.id, status)
    if MARK in role_of(change.game, oracle).abilities:
        marked = change.game[status.other]
        change.update(marked.id, shown=marked.role)
        yield Announced("prophecy", marked.id, roles=(marked.role,))


MARKING = Trait("marking", after_deaths=_prophesy)


def _mark(night: Resolution, action: Action) -> None:
    oracle = night.change.game[action.actor.id]
    if earlier := status_of(oracle, MARKING):
        take(night.change, oracle.id, earlier)
    give(night.change, oracle.id, MARKING, action.target)


MARK: Ability = Ability(
    "mark", Purpose.HINDER, (ANOTHER,), stage=INVESTIGATING, resolve=_mark, gives=(MARKING,)
)
