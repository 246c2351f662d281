"""The Town scenario: most players have a power, and a cult, a Serial Killer or neutrals may join in."""

from bot.mafia.abilities import stages
from bot.mafia.abilities.attack import SHOOT, STAB
from bot.mafia.abilities.convert import CONVERT, FOLLOWER, STEADFAST
from bot.mafia.abilities.goals import (
    LOVERS,
    WINS_IF_ALIVE,
    WINS_IF_LYNCHED,
    WINS_IF_TARGET_LYNCHED,
    WINS_IF_TOWN_LOSES,
)
from bot.mafia.abilities.hinder import BLACKMAIL, BLOCK
from bot.mafia.abilities.investigate import FRAME, HEX, INSPECT, TRACK, UNMASK, WATCH, check
from bot.mafia.abilities.jail import JAIL
from bot.mafia.abilities.predict import PREDICT
from bot.mafia.abilities.protect import BULLETPROOF, GUARD, IMMUNE
from bot.mafia.abilities.votes import DOUBLE_VOTE, REVEAL
from bot.mafia.engine.victory import (
    at_parity,
    largest_faction_after,
    last_faction_standing,
    last_two,
    with_majority,
)
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Attribute, Circle, Faction, Needs, Role, Scenario, Seating
from bot.mafia.phases.night import Night
from bot.mafia.scenarios.common import (
    CITIZEN,
    DAY_BY_OPTION,
    DOCTOR,
    MAFIA,
    MAFIOSO,
    OPTIONAL_INTRODUCTIONS,
    TOWN,
)

CULT = Faction("cult", side="cult", hostile=True, team=True)
LONE_KILLER = Faction("serial_killer", side="neutral", told_as="killer", hostile=True, suspicious=True)
NEUTRAL = Faction("neutral", side="neutral", contends=False)
MASONS = Circle("masons", shown_as="mason")

BODYGUARD = Role("bodyguard", "🛡", TOWN, (GUARD,))
DETECTIVE = Role("detective", "🕵", TOWN, (check("not_suspicious", "suspicious"),))
INSPECTOR = Role("inspector", "🔎", TOWN, (INSPECT,))
LOOKOUT = Role("lookout", "🔭", TOWN, (WATCH,))
TRACKER = Role("tracker", "👣", TOWN, (TRACK,))
ESCORT = Role("escort", "💃", TOWN, (BLOCK,))
JAILOR = Role("jailor", "🔐", TOWN, (JAIL.but(uses=3),), unique=True, talks=True)
VIGILANTE = Role("vigilante", "🔫", TOWN, (SHOOT.but(uses=2),))
MAYOR = Role("mayor", "🎖", TOWN, (REVEAL,), unique=True)
MASON = Role("mason", "🧱", TOWN, passives=(STEADFAST,), circle=MASONS)
MILLER = Role("miller", "🌾", TOWN, suspicious=True)

GODFATHER = Role("godfather", "🎩", MAFIA, suspicious=False, unique=True)
CONSIGLIERE = Role("consigliere", "💼", MAFIA, (UNMASK,))
CONSORT = Role("consort", "💋", MAFIA, (BLOCK,))
FRAMER = Role("framer", "🖼", MAFIA, (FRAME,))
BLACKMAILER = Role("blackmailer", "✉️", MAFIA, (BLACKMAIL,))
KIDNAPPER = Role("kidnapper", "🚐", MAFIA, (JAIL.but(uses=3),), unique=True)
INFILTRATOR = Role("infiltrator", "🎭", MAFIA, circle=MASONS, needs=Needs("mason", "infiltrator_needs_mason"))

CULT_LEADER = Role("cult_leader", "🔮", CULT, (CONVERT,), suspicious=True, unique=True, talks=True)
CULTIST = Role(
    "cultist", "🕯", CULT, passives=(FOLLOWER,), needs=Needs("cult_leader", "cult_needs_leader"), talks=True
)

SERIAL_KILLER = Role("serial_killer", "🔪", LONE_KILLER, (STAB,), passives=(IMMUNE,), unique=True)
WITCH = Role("witch", "🧙", NEUTRAL, (HEX,), passives=(WINS_IF_TOWN_LOSES,))
JESTER = Role("jester", "🃏", NEUTRAL, passives=(WINS_IF_LYNCHED,))
EXECUTIONER = Role("executioner", "🪓", NEUTRAL, passives=(WINS_IF_TARGET_LYNCHED,))
SURVIVOR = Role("survivor", "⛺", NEUTRAL, passives=(WINS_IF_ALIVE,))

_WATCHERS = (INSPECTOR, LOOKOUT, TRACKER)
_PROTECTORS = (DOCTOR, BODYGUARD)
_HELPERS = (CONSORT, FRAMER, BLACKMAILER, CONSIGLIERE)
_KILLERS = (SERIAL_KILLER, CULT_LEADER)

# A preset takes the first few seats of each ladder. Citizens fill the other seats.
_MAFIA_LADDER: tuple[Seating, ...] = (
    (MAFIOSO,),
    (GODFATHER, *_HELPERS),
    (*_HELPERS, KIDNAPPER),
    (GODFATHER, INFILTRATOR, *_HELPERS),
    (KIDNAPPER, *_HELPERS),
    (MAFIOSO,),
    _HELPERS,
    (MAFIOSO,),
    _HELPERS,
)
_OUTSIDER_LADDER: tuple[Seating, ...] = (
    (JESTER, EXECUTIONER, SURVIVOR),
    _KILLERS,
    (WITCH, EXECUTIONER, SURVIVOR),
    _KILLERS,
)
_TOWN_LADDER: tuple[Seating, ...] = (
    (DETECTIVE,),
    _PROTECTORS,
    (ESCORT, *_WATCHERS),
    (VIGILANTE, MAYOR),
    (JAILOR,),
    _WATCHERS,
    (MASON,),
    (MASON,),
    (DOCTOR,),
    (DETECTIVE,),
    (MILLER, MAYOR, ESCORT),
    _WATCHERS,
    (VIGILANTE, ESCORT),
    _PROTECTORS,
    (DETECTIVE,),
    _WATCHERS,
)

# From this many players on: the seats taken of (mafia, outsiders, town). docs/balance.md has the results.
_RUNGS = {
    4: (1, 0, 1), 5: (1, 0, 2), 6: (1, 1, 1), 8: (2, 0, 4), 10: (2, 1, 4), 11: (2, 1, 3),
    12: (3, 1, 6), 13: (3, 1, 5), 14: (3, 2, 9), 19: (5, 2, 12), 21: (5, 2, 11), 22: (6, 3, 13),
    23: (6, 3, 14), 25: (7, 3, 14), 28: (8, 3, 14), 30: (8, 4, 16), 34: (9, 4, 16),
}  # fmt: skip


def _preset(players: int) -> tuple[Seating, ...]:
    mafia, outsiders, town = _RUNGS[max(size for size in _RUNGS if size <= players)]
    return _MAFIA_LADDER[:mafia] + _OUTSIDER_LADDER[:outsiders] + _TOWN_LADDER[:town]


NIGHT = Night(
    (
        stages.JAILING,
        stages.BLOCKING,
        stages.PROTECTING,
        stages.DECEIVING,
        stages.KILLING,
        stages.CONVERTING,
        stages.INVESTIGATING,
        stages.SILENCING,
    )
)

TOWN_SCENARIO = Scenario(
    id="town",
    roles=(
        *(CITIZEN, DOCTOR, BODYGUARD, DETECTIVE, INSPECTOR, LOOKOUT, TRACKER, ESCORT, JAILOR, VIGILANTE),
        *(MAYOR, MASON, MILLER),
        *(MAFIOSO, GODFATHER, CONSIGLIERE, CONSORT, FRAMER, BLACKMAILER, KIDNAPPER, INFILTRATOR),
        *(CULT_LEADER, CULTIST),
        *(SERIAL_KILLER, WITCH, JESTER, EXECUTIONER, SURVIVOR),
    ),
    attributes=(Attribute(BULLETPROOF), Attribute(LOVERS, holders=2), Attribute(DOUBLE_VOTE)),
    groups=(
        (CITIZEN, GODFATHER, CULTIST, SURVIVOR),
        (BODYGUARD, VIGILANTE, MAFIOSO),
        (DOCTOR, SERIAL_KILLER, WITCH),
        (DETECTIVE, INSPECTOR, CONSIGLIERE, EXECUTIONER),
        (LOOKOUT, TRACKER, BLACKMAILER),
        (ESCORT, JAILOR, CONSORT, KIDNAPPER),
        (MAYOR, MASON, INFILTRATOR, CULT_LEADER),
        (MILLER, FRAMER, JESTER),
    ),
    preset=_preset,
    counted_roles=(MAFIOSO, DOCTOR, DETECTIVE),
    defaults={Option.VOTING: "trial", Option.REVEAL: 1},
    opening=(OPTIONAL_INTRODUCTIONS,),
    cycle=(NIGHT, *DAY_BY_OPTION),
    wake_order=(
        *(JAILOR, KIDNAPPER, MASONS),
        *(MAFIA, CONSORT, FRAMER, BLACKMAILER, CONSIGLIERE),
        *(CULT, SERIAL_KILLER, WITCH),
        *(ESCORT, DOCTOR, BODYGUARD, VIGILANTE, DETECTIVE, INSPECTOR, LOOKOUT, TRACKER),
    ),
    for_the_dead=(PREDICT,),
    tells_survivors=True,
    victory=(
        last_faction_standing,
        at_parity(MAFIA, unless_alive=LONE_KILLER),
        with_majority(CULT, unless_alive=LONE_KILLER),
        last_two(LONE_KILLER, MAFIA, CULT),
    ),
    stalemate=largest_faction_after(quiet_nights=3),
)
