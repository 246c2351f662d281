"""The roles for each size of table. A slot lists the roles that the roller may put in one seat."""

from bot.mafia.options import Scenario
from bot.mafia.roles import Role

Slot = tuple[Role, ...]

_WATCHERS = (Role.INSPECTOR, Role.LOOKOUT, Role.TRACKER)
_PROTECTORS = (Role.DOCTOR, Role.BODYGUARD)
_HELPERS = (Role.CONSORT, Role.FRAMER, Role.BLACKMAILER, Role.CONSIGLIERE)
_KILLERS = (Role.SERIAL_KILLER, Role.CULT_LEADER)

# A town preset takes the first few slots of each ladder. Citizens fill the other seats.
_MAFIA: tuple[Slot, ...] = (
    (Role.MAFIOSO,),
    (Role.GODFATHER, *_HELPERS),
    (*_HELPERS, Role.KIDNAPPER),
    (Role.GODFATHER, Role.INFILTRATOR, *_HELPERS),
    (Role.KIDNAPPER, *_HELPERS),
    (Role.MAFIOSO,),
    _HELPERS,
    (Role.MAFIOSO,),
    _HELPERS,
)
_OUTSIDERS: tuple[Slot, ...] = (
    (Role.JESTER, Role.EXECUTIONER, Role.SURVIVOR),
    _KILLERS,
    (Role.WITCH, Role.EXECUTIONER, Role.SURVIVOR),
    _KILLERS,
)
_TOWN: tuple[Slot, ...] = (
    (Role.DETECTIVE,),
    _PROTECTORS,
    (Role.ESCORT, *_WATCHERS),
    (Role.VIGILANTE, Role.MAYOR),
    (Role.JAILOR,),
    _WATCHERS,
    (Role.MASON,),
    (Role.MASON,),
    (Role.DOCTOR,),
    (Role.DETECTIVE,),
    (Role.MILLER, Role.MAYOR, Role.ESCORT),
    _WATCHERS,
    (Role.VIGILANTE, Role.ESCORT),
    _PROTECTORS,
    (Role.DETECTIVE,),
    _WATCHERS,
)

# From this many players on: the slots taken of (mafia, outsiders, town). docs/balance.md has the results.
_RUNGS = {
    4: (1, 0, 1),
    5: (1, 0, 2),
    6: (1, 1, 1),
    8: (2, 0, 4),
    10: (2, 1, 4),
    11: (2, 1, 3),
    12: (3, 1, 6),
    13: (3, 1, 5),
    14: (3, 2, 9),
    19: (5, 2, 12),
    21: (5, 2, 11),
    22: (6, 3, 13),
    23: (6, 3, 14),
    25: (7, 3, 14),
    28: (8, 3, 14),
    30: (8, 4, 16),
    34: (9, 4, 16),
}


def simple_roles(mafia: int, doctor: bool, detective: bool) -> tuple[Role, ...]:
    return (Role.MAFIOSO,) * mafia + (Role.DOCTOR,) * doctor + (Role.DETECTIVE,) * detective


def classic_mafia(players: int) -> int:
    return (players + 1) // 4


def classic_roles(players: int, mafia: int | None = None) -> tuple[Role, ...]:
    return simple_roles(classic_mafia(players) if mafia is None else mafia, players >= 5, players >= 6)


def preset(scenario: Scenario, players: int) -> tuple[Slot, ...]:
    if scenario is Scenario.CLASSIC:
        return tuple((role,) for role in classic_roles(players))
    mafia, outsiders, town = _RUNGS[max(size for size in _RUNGS if size <= players)]
    return _MAFIA[:mafia] + _OUTSIDERS[:outsiders] + _TOWN[:town]
