"""A scenario that the bot has never heard of. With the files beside it, it is all that its roles take."""

from bot.mafia.abilities import stages
from bot.mafia.abilities.attack import KILL, STAB
from bot.mafia.abilities.redirect import SWAP
from bot.mafia.abilities.revive import REVIVE
from bot.mafia.engine.victory import at_parity, draw_after, last_faction_standing
from bot.mafia.model.scenario import Faction, Role, Scenario
from bot.mafia.phases.last_shot import LastShot
from bot.mafia.phases.night import Night
from bot.mafia.scenarios.common import CITIZEN, DAY_BY_OPTION, DOCTOR, MAFIA, MAFIOSO, TOWN
from bot.mafia.scenarios.town import DETECTIVE, ESCORT, LOOKOUT
from tests.mafia.added.assassin import GUESS

RIVALS = Faction("rivals", side="rivals", hostile=True, suspicious=True, team=True, abilities=(KILL,))

BUS_DRIVER = Role("bus_driver", "🚌", TOWN, (SWAP,))
REVIVER = Role("reviver", "⚕️", TOWN, (REVIVE.but(uses=1),))
HUNTER = Role("hunter", "🏹", TOWN, passives=(LastShot().trait(),))
ASSASSIN = Role("assassin", "🗡", MAFIA, (STAB.but(slot="night", uses=1), GUESS.but(slot="night")))
RIVAL = Role("rival", "🧥", RIVALS)

_PRESET = (MAFIOSO, BUS_DRIVER, REVIVER, DETECTIVE)
_STAGES = (
    stages.BLOCKING,
    stages.SWAPPING,
    stages.PROTECTING,
    stages.KILLING,
    stages.REVIVING,
    stages.INVESTIGATING,
)

DEPOT = Scenario(
    id="depot",
    sizes=range(6, 16),
    roles=(
        CITIZEN,
        DOCTOR,
        DETECTIVE,
        LOOKOUT,
        ESCORT,
        BUS_DRIVER,
        REVIVER,
        HUNTER,
        MAFIOSO,
        ASSASSIN,
        RIVAL,
    ),
    preset=lambda _players: [(role,) for role in _PRESET],
    cycle=(Night(_STAGES), *DAY_BY_OPTION),
    interruptions=(LastShot(),),
    wake_order=(MAFIA, ASSASSIN, RIVALS, ESCORT, BUS_DRIVER, DOCTOR, REVIVER, DETECTIVE, LOOKOUT),
    victory=(last_faction_standing, at_parity(MAFIA, RIVALS), at_parity(RIVALS, MAFIA)),
    stalemate=draw_after(quiet_rounds=3),
)
