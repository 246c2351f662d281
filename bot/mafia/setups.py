"""Which roles a lobby would be dealt, and whether they can be played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.dice.chance import Draw, choose
from bot.mafia.options import Rules, Scenario
from bot.mafia.presets import Slot, preset
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import ROLES, Attribute, Role, Side, Winner
from bot.mafia.state import MIN_PLAYERS, Game
from bot.mafia.winning import decide


@dataclass(frozen=True, slots=True)
class Setup:
    counts: dict[Role, int]
    """The roles present, Citizens included. For a preset, each slot's first role: where editing starts."""
    preset: bool
    slots: tuple[Slot, ...]
    """One for each seat that is not a Citizen's. The roller fills those that list several roles."""
    attributes: tuple[Attribute, ...]
    roles: tuple[Role, ...]
    """Those that the host may add in this scenario."""
    fault: Refused | None
    """Why it cannot be played: what `Start` would raise."""


def setup(game: Game) -> Setup:
    slots = slots_of(game)
    roles = first_roles(slots)
    return Setup(
        counts=count_roles(with_citizens(roles, len(game.players))),
        preset=game.lineup.roles is None,
        slots=slots,
        attributes=game.lineup.attributes,
        roles=editable_roles(game.rules.scenario),
        fault=fault(roles, len(game.players), game.rules),
    )


def editable_roles(scenario: Scenario) -> tuple[Role, ...]:
    town = scenario is Scenario.TOWN
    return tuple(role for role, spec in ROLES.items() if role is not Role.CITIZEN and (town or spec.classic))


def slots_of(game: Game) -> tuple[Slot, ...]:
    if game.lineup.roles is None:
        return preset(game.rules.scenario, max(len(game.players), MIN_PLAYERS))
    return tuple((role,) for role in game.lineup.roles)


def fill(slots: Iterable[Slot], draw: Draw) -> tuple[Role, ...]:
    roles: list[Role] = []
    for slot in slots:
        roles.append(choose([role for role in slot if not (ROLES[role].unique and role in roles)], draw))
    return tuple(roles)


def first_roles(slots: Iterable[Slot]) -> tuple[Role, ...]:
    return fill(slots, lambda _sides: 1)


def with_citizens(roles: tuple[Role, ...], players: int) -> tuple[Role, ...]:
    return roles + (Role.CITIZEN,) * (players - len(roles))


def count_roles(roles: Iterable[Role]) -> dict[Role, int]:
    """In the order of the declarations, which says nothing of the seats."""
    counts = Counter(roles)
    return {role: counts[role] for role in ROLES if role in counts}


def fault(roles: Sequence[Role], players: int, rules: Rules) -> Refused | None:
    if players < MIN_PLAYERS:
        return Refused(Reason.TOO_FEW_PLAYERS, number=MIN_PLAYERS)
    if len(roles) > players:
        return Refused(Reason.TOO_MANY_ROLES, number=len(roles) - players)
    deck = with_citizens(tuple(roles), players)
    if all(ROLES[role].side is not Side.TOWN for role in deck):
        return Refused(Reason.NO_TOWN)
    if Role.CULTIST in deck and Role.CULT_LEADER not in deck:
        return Refused(Reason.CULT_NEEDS_LEADER)
    if Role.INFILTRATOR in deck and Role.MASON not in deck:
        return Refused(Reason.INFILTRATOR_NEEDS_MASON)
    if winner := decide(deck, rules):
        return Refused(Reason.NO_ENEMY if winner is Winner.TOWN else Reason.ALREADY_WON)
    return None
