"""Which roles a lobby would be dealt, and whether they can be played."""

from collections.abc import Callable, Iterable, Sequence

from bot.dice.chance import choose
from bot.mafia.engine.chance import roll_role, stream
from bot.mafia.engine.knowledge import count_roles
from bot.mafia.engine.victory import find_winner, take_census
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import Role, Seating, scenario_of
from bot.mafia.model.state import Game
from bot.mafia.model.views import Setup


def setup(game: Game) -> Setup:
    seatings = seatings_of(game)
    roles = first_roles(game, seatings)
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
    if not pinned or scenario_of(game).undealt:
        return seatings
    others = [role for role in first_roles(game, seatings) if role.id not in pinned]
    edited = [scenario_of(game).role[role] for role, count in pinned.items() for _ in range(count)]
    return tuple((role,) for role in (*others, *edited))


def unedited_seatings(game: Game) -> tuple[Seating, ...]:
    scenario = scenario_of(game)
    if game.lineup.roles is None or scenario.undealt:
        preset = scenario.preset(min(max(len(game.players), scenario.sizes[0]), scenario.sizes[-1]))
        return tuple(tuple(role for role in seating if role.is_dealt_by(game.rules)) for seating in preset)
    return tuple((scenario.role[role],) for role in game.lineup.roles)


def rolled_roles(game: Game) -> tuple[Role, ...]:
    """The roles to deal. The rolls of a mix are noted in the game, for the proof."""
    scenario, draw = scenario_of(game), stream(game, "preset")

    def roll(among: Seating) -> Role:
        if scenario.mix is None:
            return choose(among, draw)
        return scenario.role[roll_role(game, [role.id for role in among])] if among[1:] else among[0]

    return _fill(game, seatings_of(game), roll)


def first_roles(game: Game, seatings: Iterable[Seating]) -> tuple[Role, ...]:
    return _fill(game, seatings, lambda among: among[0])


def _fill(game: Game, seatings: Iterable[Seating], pick: Callable[[Seating], Role]) -> tuple[Role, ...]:
    """A mix never adds a role that would make the list unplayable. It leaves a lone role as it is."""
    mix, roles = scenario_of(game).mix, list[Role]()
    for seating in seatings:
        among = tuple(role for role in seating if not (role.unique and role in roles))
        if mix and seating[1:]:
            fitting = tuple(role for role in among if not _clash(game, [*roles, role]))
            among = mix(game.rules, roles, fitting)
        if among:
            roles.append(pick(among))
    return tuple(roles)


def _clash(game: Game, roles: Sequence[Role]) -> Refused | None:
    for role in dict.fromkeys(roles):
        if role.needs and all(other.id != role.needs.role for other in roles):
            return Refused(role.needs.reason)
        if role.objection and (reason := role.objection(game.rules, roles)):
            return Refused(reason, role=role.id)
    return None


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
    if clash := _clash(game, deck):
        return clash
    if (objection := scenario_of(game).objection) and (reason := objection(game.rules, deck)):
        return Refused(reason)
    if not any(faction.hostile for faction in census.factions):
        return Refused(Reason.NO_ENEMY)
    return Refused(Reason.ALREADY_WON) if find_winner(census) else None
