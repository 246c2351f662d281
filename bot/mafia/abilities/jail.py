"""Holding a prisoner for the night. Neither can be reached, and the two talk only to each other."""

from collections.abc import Collection, Iterator

from bot.mafia.abilities.stages import JAILING
from bot.mafia.engine.effects import shelter
from bot.mafia.engine.night import standing_choice
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.engine.tally import set_answers
from bot.mafia.engine.teams import SLEEP_ID
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Purpose, Resolution, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event, Notice, Notified
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Choice, Game, Outcome, Player, Status

_JAIL = "jail"


def _precedence(game: Game, captor: Player) -> int:
    """Captors take hold in the order in which they wake."""
    return scenario_of(game).wake_order.index(role_of(game, captor))


def _bars(game: Game, prisoner: Player, status: Status, ability: Ability) -> str | None:
    """A captor who comes first may still choose when held, or the quicker of the two would come first."""
    if (
        ability.id == _JAIL
        and status.other
        and _precedence(game, prisoner) < _precedence(game, game[status.other])
    ):
        return None
    return "jailed"


JAILED = Trait("jailed", confines=True, bars=_bars, channel="jail", hides_other=True)
HOLDING = Trait("holding", channel="jail")


def _wanted(game: Game) -> dict[int, int]:
    """Each captor's choice of prisoner for tonight, by precedence."""
    named = {
        player.id: choice.player
        for player in (game.living if game.phase.is_night else ())
        if (choice := standing_choice(game, player.id, _JAIL)) and choice.player is not None
    }
    return dict(sorted(named.items(), key=lambda pair: _precedence(game, game[pair[0]])))


def _review(change: Change, fresh: Collection[int]) -> list[Event]:
    """A hold that touches an earlier pair fails."""
    game, wanted = change.game, _wanted(change.game)
    before = {each.id: status.other for each in game.players if (status := status_of(each, HOLDING))}
    if not wanted and not before:
        return []
    held: dict[int, int] = {}
    for captor, prisoner in wanted.items():
        if {captor, prisoner}.isdisjoint([*held, *held.values()]):
            held[captor] = prisoner
    for player in game.players:
        for status in filter(None, (status_of(player, JAILED), status_of(player, HOLDING))):
            take(change, player.id, status)
        # Whoever is set free is waited for again, if all they did was sleep.
        freed = player.id in before.values() and player.id not in held.values()
        if freed and game.answers.get(player.id) == (Choice(SLEEP_ID),):
            set_answers(game, player.id)
    for captor, prisoner in held.items():
        give(change, captor, HOLDING, prisoner, lasts=1)
        give(change, prisoner, JAILED, captor, lasts=1)
    return list(_news(game, before, held, tried=wanted.keys() & {*fresh, *before}))


def _news(
    game: Game, before: dict[int, int | None], held: dict[int, int], tried: set[int]
) -> Iterator[Event]:
    locked_up = Notice("jailed") if game.rules.way.private_line else Notice("was_jailed")
    for player in game.living:
        jailed = player.id in held.values()
        if jailed != (player.id in before.values()):
            yield Notified(player.id, locked_up if jailed else Notice("released"))
        if player.id in held:
            if held[player.id] != before.get(player.id):
                yield Notified(player.id, Notice("captured", signalled=False), held[player.id])
        elif not jailed and player.id in tried:
            yield Notified(player.id, Notice("capture_failed"))


def _jail(night: Resolution, action: Action) -> None:
    if status_of(action.actor, HOLDING):
        shelter(night, {action.actor.id, action.target}, by=action)
    else:
        action.outcome, action.spends_use = Outcome.FAILED, False


JAIL = Ability(
    _JAIL,
    Purpose.HINDER,
    (ANOTHER,),
    When.AHEAD,
    stage=JAILING,
    resolve=_jail,
    unblockable=True,
    review=_review,
    gives=(JAILED, HOLDING),
)
