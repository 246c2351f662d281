"""The roles that the grand town adds to Town's."""

from collections.abc import Sequence

from bot.mafia.abilities.alert import ALERT
from bot.mafia.abilities.bread import BAKES
from bot.mafia.abilities.examine import EXAMINE
from bot.mafia.abilities.goals import MAFIAS_HEIR
from bot.mafia.abilities.incite import INCITE
from bot.mafia.abilities.investigate import check_by_dice
from bot.mafia.abilities.peek import PEEK
from bot.mafia.abilities.prophecy import MARK
from bot.mafia.abilities.redirect import SWAP
from bot.mafia.abilities.revive import REVIVE_OWN
from bot.mafia.model.abilities import Trait
from bot.mafia.model.scenario import Needs, Role
from bot.mafia.model.state import Fate, Rules
from bot.mafia.phases.appeal import PARDON
from bot.mafia.phases.last_shot import LastShot
from bot.mafia.scenarios.common import MAFIA, TOWN
from bot.mafia.scenarios.town import DETECTIVE, NEUTRAL


def _no_chat_for_the_dead(rules: Rules, roles: Sequence[Role]) -> str | None:
    if not rules.way.private_line:
        return "medium_needs_chat"
    return "medium_with_reviver" if REVIVER in roles else None


def _no_mafia(_rules: Rules, roles: Sequence[Role]) -> str | None:
    return None if any(role.faction is MAFIA for role in roles) else "needs_mafia"


_SEANCE = Trait("seance", channel="seance", hears_dead=True)
# A town that has starved has lost, and no shot may turn that into a draw.
_LAST_SHOT = LastShot().trait(only=lambda death: death.fate is not Fate.STARVED)

BUS_DRIVER = Role("bus_driver", "🚌", TOWN, (SWAP,))
REVIVER = Role("reviver", "⚕️", TOWN, (REVIVE_OWN.but(uses=1),))
MEDIUM = Role("medium", "👻", TOWN, passives=(_SEANCE,), objection=_no_chat_for_the_dead)
CORONER = Role("coroner", "🔬", TOWN, (EXAMINE,))
ORACLE = Role("oracle", "👁", TOWN, (MARK,))
WITNESS = Role("witness", "👀", TOWN, (PEEK,), objection=_no_mafia)
HUNTER = Role("hunter", "🏹", TOWN, passives=(_LAST_SHOT,))
VETERAN = Role("veteran", "🪖", TOWN, (ALERT.but(uses=2),))
JUDGE = Role("judge", "⚖️", TOWN, (PARDON,), unique=True)
DEMAGOGUE = Role("demagogue", "📣", TOWN, (INCITE.but(uses=1),))
FOOL = Role(
    "fool",
    "🤡",
    TOWN,
    (check_by_dice("not_suspicious", "suspicious"),),
    needs=Needs(DETECTIVE.id, "fool_needs_detective"),
    believes=DETECTIVE.id,
)
BAKER = Role("baker", "🥖", TOWN, passives=(BAKES,), unique=True)
TRAITOR = Role("traitor", "🐍", NEUTRAL, passives=(MAFIAS_HEIR,), unique=True, objection=_no_mafia)
