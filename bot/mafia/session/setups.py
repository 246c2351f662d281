"""Which roles a lobby would be dealt, and whether they can be played."""

from collections.abc import Iterable, Sequence

from bot.dice.chance import Draw, choose
from bot.mafia.engine.knowledge import count_roles
from bot.mafia.engine.victory import find_winner, take_census
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import Role, Seating, scenario_of
from bot.mafia.model.state import Game
from bot.mafia.model.views import Setup


def setup(game: Game) -> Setup:
    seatings = seatings_of(game)
    roles = first_roles(seatings)
    return Setup(
        counts=count_roles(scenario_of(game), (role.id for role in whole_deck(game, roles))),
        preset=game.lineup.roles is None and not game.lineup.pinned,
        pinned=tuple(role for role, _ in game.lineup.pinned),
        seatings=seatings,
        attributes=game.lineup.attributes,
        fault=fault(game, roles),
    )


def seatings_of(game: Game) -> tuple[Seating, ...]:
    """Once a role is edited the roller varies nothing, so that the host deals the list that they see."""
    seatings, pinned = unedited_seatings(game), dict(game.lineup.pinned)
    if not pinned:
        return seatings
    others = [role for role in first_roles(seatings) if role.id not in pinned]
    edited = [scenario_of(game).role[role] for role, count in pinned.items() for _ in range(count)]
    return tuple((role,) for role in (*others, *edited))


def unedited_seatings(game: Game) -> tuple[Seating, ...]:
    scenario = scenario_of(game)
    if game.lineup.roles is None:
        return tuple(scenario.preset(min(max(len(game.players), scenario.sizes[0]), scenario.sizes[-1])))
    return tuple((scenario.role[role],) for role in game.lineup.roles)


def fill(seatings: Iterable[Seating], draw: Draw) -> tuple[Role, ...]:
    roles: list[Role] = []
    for seating in seatings:
        roles.append(choose([role for role in seating if not (role.unique and role in roles)], draw))
    return tuple(roles)


def first_roles(seatings: Iterable[Seating]) -> tuple[Role, ...]:
    return fill(seatings, lambda _sides: 1)


def whole_deck(game: Game, roles: Sequence[Role]) -> list[Role]:
    return [*roles, *[scenario_of(game).roles[0]] * (len(game.players) - len(roles))]


def fault(game: Game, roles: Sequence[Role]) -> Refused | None:
    players, sizes = len(game.players), scenario_of(game).sizes
    if players < sizes[0]:
        return Refused(Reason.TOO_FEW_PLAYERS, number=sizes[0])
    if players > sizes[-1]:
        return Refused(Reason.FULL, number=sizes[-1])
    if len(roles) > players:
        return Refused(Reason.TOO_MANY_ROLES, number=len(roles) - players)
    deck = whole_deck(game, roles)
    census = take_census(game, deck)
    if all(faction.hostile for faction in census.factions):
        return Refused(Reason.NO_TOWN)
    for role in deck:
        if role.needs and all(other.id != role.needs.role for other in deck):
            return Refused(role.needs.reason)
    if not any(faction.hostile for faction in census.factions):
        return Refused(Reason.NO_ENEMY)
    return Refused(Reason.ALREADY_WON) if find_winner(census) else None
