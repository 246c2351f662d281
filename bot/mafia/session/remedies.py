"""The smallest changes that make a lobby playable."""

from collections.abc import Iterator
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Game, Lineup, Player
from bot.mafia.session.setups import setup

# Further than this, a host would rather change the roles.
_MOST_SEATS_ADDED = 4


class Remedy(Struct, frozen=True):
    """Either is enough."""

    seats: int | None
    """The nearest larger table at which the roles can be played as they are."""
    counts: dict[str, int]
    """The roles to recount so that this table can play. Empty if no list would help."""


def remedy(game: Game) -> Remedy:
    """For a lobby whose set-up has a fault."""
    size, sizes = len(game.players), scenario_of(game).sizes
    larger = [seats for seats in sizes if seats > size][:_MOST_SEATS_ADDED]
    return Remedy(
        seats=next((seats for seats in larger if setup(_with_seats(game, seats)).fault is None), None),
        counts=_nearest_counts(game) if size in sizes else {},
    )


def _nearest_counts(game: Game) -> dict[str, int]:
    """Goes back towards the preset, a role at a time, until one more step of any kind is enough."""
    unedited = copy(game)
    unedited.lineup = Lineup()
    counts, preset = setup(game).counts, setup(unedited).counts
    roles = [role.id for role in reversed(scenario_of(game).roles[1:])]  # the best known are listed first
    changes: dict[str, int] = {}
    while True:
        now = {role: changes.get(role, counts.get(role, 0)) for role in roles}
        for step in _steps(game, now, preset):
            if setup(_recounted(game, changes | step)).fault is None:
                return {role: n for role, n in (changes | step).items() if n != counts.get(role, 0)}
        # Surplus roles go first, since they are the likelier fault.
        furthest = max(
            roles, key=lambda role: (now[role] != preset.get(role, 0), now[role] - preset.get(role, 0))
        )
        if now[furthest] == preset.get(furthest, 0):
            return {}
        changes[furthest] = now[furthest] + (1 if now[furthest] < preset.get(furthest, 0) else -1)


def _steps(game: Game, counts: dict[str, int], preset: dict[str, int]) -> Iterator[dict[str, int]]:
    """Those that keep the host's edits come first. No role is brought in that nothing calls for."""
    declared, edited = scenario_of(game).role, dict(game.lineup.pinned)
    present = [role for role, count in counts.items() if count]
    wanted = {*preset, *(needs.role for role in present if (needs := declared[role].needs))}
    for role in sorted(counts, key=lambda role: (role in edited, declared[role].faction.hostile)):
        if counts[role] and (role in edited or not declared[role].faction.hostile):
            yield {role: counts[role] - 1}
        elif not counts[role] and role in wanted:
            yield {role: 1}


def _recounted(game: Game, counts: dict[str, int]) -> Game:
    trial = copy(game)
    trial.lineup = replace(game.lineup, pinned=tuple((dict(game.lineup.pinned) | counts).items()))
    return trial


def _with_seats(game: Game, seats: int) -> Game:
    trial = copy(game)
    trial.players = tuple(map(Player, range(1, seats + 1)))
    return trial
