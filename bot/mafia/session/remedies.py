"""The smallest changes that make a lobby playable."""

from collections.abc import Iterator
from copy import copy
from itertools import chain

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
    """One role more or fewer, if that is enough. Otherwise the edits are taken back as far as is needed."""
    unedited = copy(game)
    unedited.lineup = Lineup()
    # The best known roles are declared first, and should be the last to go.
    roles = [role.id for role in reversed(scenario_of(game).roles[1:])]
    counts, preset = (
        {role: each.get(role, 0) for role in roles} for each in (setup(game).counts, setup(unedited).counts)
    )
    for changes in chain(_steps(game, counts, preset), _towards(counts, preset)):
        if setup(_recounted(game, changes)).fault is None:
            return changes
    return {}


def _towards(counts: dict[str, int], preset: dict[str, int]) -> Iterator[dict[str, int]]:
    """Each is one step further than the last. The largest surplus goes first, as the likeliest fault."""
    changes: dict[str, int] = {}
    while surplus := {role: n - preset[role] for role, n in (counts | changes).items() if n != preset[role]}:
        role = max(surplus, key=surplus.__getitem__)
        changes = changes | {role: preset[role] + surplus[role] + (-1 if surplus[role] > 0 else 1)}
        yield changes


def _steps(game: Game, counts: dict[str, int], preset: dict[str, int]) -> Iterator[dict[str, int]]:
    """Those that keep the host's edits come first. No role is brought in that nothing calls for."""
    declared, edited = scenario_of(game).role, dict(game.lineup.pinned)
    present = [role for role, count in counts.items() if count]
    wanted = {
        *filter(preset.get, preset),
        *(needs.role for role in present if (needs := declared[role].needs)),
    }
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
