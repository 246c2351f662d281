"""The scenarios, a file each. One that is registered here is offered everywhere."""

from bot.mafia.model.scenario import register
from bot.mafia.scenarios.city import CITY
from bot.mafia.scenarios.classic import CLASSIC
from bot.mafia.scenarios.families import FAMILIES
from bot.mafia.scenarios.godfather import GODFATHER_SCENARIO
from bot.mafia.scenarios.grand import GRAND
from bot.mafia.scenarios.nights import MAFIA_NIGHTS
from bot.mafia.scenarios.quantum import QUANTUM
from bot.mafia.scenarios.sport import SPORT
from bot.mafia.scenarios.takavar import TAKAVAR
from bot.mafia.scenarios.town import TOWN_SCENARIO

register(
    CLASSIC, TOWN_SCENARIO, GODFATHER_SCENARIO, MAFIA_NIGHTS, TAKAVAR, CITY, SPORT, GRAND, FAMILIES, QUANTUM
)
