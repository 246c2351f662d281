"""The grand town: Town's rules and roles with fourteen more, in a new mix for every game."""

from dataclasses import replace

from bot.mafia.abilities import stages
from bot.mafia.abilities.bread import LAST_BREAD
from bot.mafia.abilities.incite import INCITED
from bot.mafia.model.scenario import Seating
from bot.mafia.phases.appeal import Appeal
from bot.mafia.phases.famine import Famine
from bot.mafia.phases.last_shot import LastShot
from bot.mafia.phases.night import Night
from bot.mafia.phases.second_lynch import SecondLynch
from bot.mafia.scenarios import town
from bot.mafia.scenarios.common import CITIZEN, DAY_BY_OPTION, DOCTOR, MAFIA, MAFIOSO, TOWN
from bot.mafia.scenarios.grand_mix import MAFIA_LADDER, OUTSIDER_LADDER, rung, town_seats, varied
from bot.mafia.scenarios.grand_roles import (
    BAKER,
    BUS_DRIVER,
    CORONER,
    DEMAGOGUE,
    FOOL,
    HUNTER,
    JUDGE,
    MEDIUM,
    ORACLE,
    REVIVER,
    TRAITOR,
    VETERAN,
    WITNESS,
)
from bot.mafia.scenarios.takavar import GUNNER

NIGHT = Night(
    (
        stages.JAILING,
        stages.BLOCKING,
        stages.CONTROLLING,
        stages.SWAPPING,
        stages.PROTECTING,
        stages.DECEIVING,
        stages.KILLING,
        stages.REVIVING,
        stages.CONVERTING,
        stages.INVESTIGATING,
        stages.SILENCING,
        stages.ARMING,
    )
)

# From this many players on: the seats taken of (mafia, outsiders, town). docs/balance.md has the results.
_RUNGS = {
    8: (2, 0, 5), 9: (2, 1, 5), 10: (2, 1, 4), 11: (3, 0, 6), 12: (3, 1, 6), 13: (3, 2, 6), 14: (4, 0, 9),
    15: (4, 1, 9), 16: (3, 3, 10), 18: (4, 3, 11), 21: (5, 3, 12), 23: (6, 3, 13), 26: (7, 3, 15),
    29: (8, 3, 16), 32: (9, 4, 17),
}  # fmt: skip


def _preset(players: int) -> tuple[Seating, ...]:
    """A role comes after those that it needs: the Witness after a Mafioso, the Infiltrator after Masons."""
    mafia, outsiders, townspeople = rung(_RUNGS, players)
    first, *others = MAFIA_LADDER[:mafia]
    return first, *town_seats(players, townspeople), *others, *OUTSIDER_LADDER[:outsiders]


GRAND = replace(
    town.TOWN_SCENARIO,
    id="grand",
    sizes=range(8, 36),
    roles=(
        *(role for role in town.TOWN_SCENARIO.roles if role.faction is TOWN),
        *(BUS_DRIVER, REVIVER, MEDIUM, CORONER, ORACLE, WITNESS, HUNTER, VETERAN, GUNNER),
        *(JUDGE, DEMAGOGUE, FOOL, BAKER),
        *(role for role in town.TOWN_SCENARIO.roles if role.faction is not TOWN),
        TRAITOR,
    ),
    groups=(
        (CITIZEN, BAKER, town.GODFATHER),
        (town.VIGILANTE, VETERAN, MAFIOSO),
        (DOCTOR, CORONER, town.SERIAL_KILLER),
        (town.DETECTIVE, FOOL, town.CONSIGLIERE),
        (town.LOOKOUT, WITNESS, town.BLACKMAILER),
        (town.ESCORT, BUS_DRIVER, town.CONSORT),
        (town.BODYGUARD, town.JAILOR, town.KIDNAPPER),
        (town.MASON, town.INFILTRATOR, town.CULTIST),
        (town.MAYOR, DEMAGOGUE, town.CULT_LEADER),
        (town.MILLER, town.FRAMER, town.JESTER),
        (MEDIUM, ORACLE, town.WITCH),
        (town.INSPECTOR, JUDGE, town.EXECUTIONER),
        (town.TRACKER, HUNTER, town.SURVIVOR),
        (REVIVER, GUNNER, TRAITOR),
    ),
    preset=_preset,
    mix=varied,
    cycle=(
        NIGHT,
        *DAY_BY_OPTION,
        SecondLynch(called_by=INCITED, day=DAY_BY_OPTION),
        Famine(at_the_end_of=LAST_BREAD),
    ),
    interruptions=(LastShot(), Appeal()),
    before_lynch=Appeal(),
    wake_order=(
        *(town.JAILOR, town.KIDNAPPER, town.MASONS),
        *(MAFIA, town.CONSORT, town.FRAMER, town.BLACKMAILER, town.CONSIGLIERE),
        *(town.CULT, town.SERIAL_KILLER, town.WITCH),
        *(town.ESCORT, BUS_DRIVER, DOCTOR, town.BODYGUARD, VETERAN, town.VIGILANTE, REVIVER),
        *(town.DETECTIVE, town.INSPECTOR, town.LOOKOUT, town.TRACKER, WITNESS, CORONER),
        *(ORACLE, DEMAGOGUE, GUNNER),
    ),
)
