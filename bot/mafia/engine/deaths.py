"""The one path of every death: by night, by day or by leaving."""

from collections.abc import Mapping, Sequence

from bot.mafia.engine.statuses import traits
from bot.mafia.model.abilities import Cause
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Death, Fate, Game

LYNCHED = Cause("lynched", Fate.LYNCHED)
LEFT = Cause("left", Fate.LEFT)
REMOVED = Cause("removed", Fate.REMOVED)


def bury(change: Change, causes: Mapping[int, Cause]) -> list[Death]:
    """Kills these players and everyone who dies with them. Returns all the deaths, by seat."""
    game, phase = change.game, change.game.phase
    undealt = scenario_of(game).undealt
    dead = undealt.fix_dead(change, causes) if undealt else dict(causes)
    while following := _following(game, dead):
        dead |= following
    deaths = [
        Death(player.id, cause.id, _fate(game, cause), phase.number, phase.is_night)
        for player in game.players
        if (cause := dead.get(player.id))
    ]
    for death in deaths:
        change.update(death.player, death=death, killer=dead[death.player].by, away_until=None)
        game.last_loss = phase.half
    game.plans = {
        player: plan for player, plan in game.plans.items() if dead.keys().isdisjoint([player, *plan.targets])
    }
    return deaths


def aftermath(change: Change, deaths: Sequence[Death]) -> list[Event]:
    """Lets traits answer the deaths of a whole night, lynch or departure. Returns the private news."""
    return [
        event
        for player in change.game.players
        for trait, status in traits(change.game, player)
        if trait.after_deaths
        for event in trait.after_deaths(change, player, status, deaths)
    ]


def lynched_today(game: Game) -> bool:
    deaths = (player.death for player in game.players if player.death)
    return any((death.cause, death.number) == (LYNCHED.id, game.phase.number) for death in deaths)


def _following(game: Game, dead: Mapping[int, Cause]) -> dict[int, Cause]:
    following: dict[int, Cause] = {}
    for player in game.living:
        for trait, status in traits(game, player) if player.id not in dead else ():
            if trait.dies_with and (cause := trait.dies_with(game, status, dead)):
                following.setdefault(player.id, cause)
    return following


def _fate(game: Game, cause: Cause) -> Fate:
    if cause.telling and not game.rules[Option.REVEAL]:
        return Fate.KILLED if game.phase.is_night else Fate.FOLLOWED
    return cause.fate
