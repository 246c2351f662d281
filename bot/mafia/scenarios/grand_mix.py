"""How the roller mixes the grand town's roles. Each seat draws from a pool of roles of like strength."""

from collections.abc import Mapping, Sequence

from bot.mafia.model.scenario import Role, Seating
from bot.mafia.model.state import Rules
from bot.mafia.scenarios import grand_roles as grand
from bot.mafia.scenarios import town
from bot.mafia.scenarios.common import CITIZEN, DOCTOR, MAFIOSO
from bot.mafia.scenarios.takavar import GUNNER

_WATCHERS = (town.INSPECTOR, town.LOOKOUT, town.TRACKER, grand.WITNESS, grand.ORACLE)
_PROTECTORS = (DOCTOR, town.BODYGUARD)
_FIGHTERS = (grand.HUNTER, town.VIGILANTE, grand.VETERAN, GUNNER)
_MEDDLERS = (grand.BUS_DRIVER, town.ESCORT, town.JAILOR, grand.REVIVER)
_VOICES = (grand.JUDGE, town.MAYOR, grand.DEMAGOGUE)
_ODDITIES = (grand.CORONER, grand.MEDIUM, town.MILLER, grand.FOOL)
_SECOND_MASON = (CITIZEN, town.MASON)
_HELPERS = (town.GODFATHER, town.CONSORT, town.FRAMER, town.BLACKMAILER, town.CONSIGLIERE, town.KIDNAPPER)
_BYSTANDERS = (town.JESTER, town.EXECUTIONER, town.SURVIVOR, town.WITCH)
_KILLERS = (town.SERIAL_KILLER, town.CULT_LEADER)

_SHORT_GAME = 12
"""With more players than this, three days cannot rid the town of its enemies, so no Baker is dealt."""


def town_seats(players: int, count: int, protector: Seating = _PROTECTORS) -> tuple[Seating, ...]:
    """The Detective is always there, so that no role that deceives one is pointless."""
    oddities = (*_ODDITIES, grand.BAKER) if players <= _SHORT_GAME else _ODDITIES
    ladder = (
        *((town.DETECTIVE,), protector, _FIGHTERS, oddities, (*_MEDDLERS, *_VOICES), _WATCHERS),
        *((*_VOICES, town.MASON), _SECOND_MASON, _MEDDLERS, _WATCHERS, _FIGHTERS, (town.DETECTIVE,)),
        *(_PROTECTORS, _WATCHERS, oddities, _MEDDLERS, _VOICES, _FIGHTERS, _WATCHERS, (town.DETECTIVE,)),
        *(_PROTECTORS, _WATCHERS),
    )
    return ladder[:count]


MAFIA_LADDER: tuple[Seating, ...] = (
    *((MAFIOSO,), _HELPERS, (*_HELPERS, town.INFILTRATOR), _HELPERS, (MAFIOSO,)),
    *(_HELPERS, _HELPERS, (MAFIOSO,), (MAFIOSO,)),
)
OUTSIDER_LADDER: tuple[Seating, ...] = (_BYSTANDERS, (*_BYSTANDERS, grand.TRAITOR), _KILLERS, _BYSTANDERS)


def rung(rungs: Mapping[int, tuple[int, ...]], players: int) -> tuple[int, ...]:
    """The entry for the largest size that the table has reached."""
    return rungs[max(size for size in rungs if size <= players)]


def varied(_rules: Rules, rolled: Sequence[Role], among: Seating) -> Seating:
    """No role comes twice while its pool has another, but a Mason never comes alone."""
    if among == _SECOND_MASON:
        return (town.MASON if town.MASON in rolled else CITIZEN,)
    fewest = min(map(rolled.count, among), default=0)
    return tuple(role for role in among if rolled.count(role) == fewest)
