"""The registry. A system that is listed here is parsed and rolled, and has odds and a place in the manual."""

from bot.dice.systems.declaration import System
from bot.dice.systems.games.apocalypse import PoweredByTheApocalypse
from bot.dice.systems.games.blades import BladesInTheDark
from bot.dice.systems.games.chronicles import ChroniclesOfDarkness
from bot.dice.systems.games.cthulhu import CallOfCthulhu
from bot.dice.systems.games.cyberpunk import CyberpunkRed
from bot.dice.systems.games.daggerheart import Daggerheart
from bot.dice.systems.games.exalted import Exalted
from bot.dice.systems.games.genesys import Genesys
from bot.dice.systems.games.ironsworn import Ironsworn
from bot.dice.systems.games.one_roll import OneRollEngine
from bot.dice.systems.games.savage_worlds import SavageWorlds
from bot.dice.systems.games.shadowrun import Shadowrun
from bot.dice.systems.games.vampire import Vampire
from bot.dice.systems.games.world_of_darkness import WorldOfDarkness
from bot.dice.systems.games.year_zero import YearZero

SYSTEMS: dict[str, type[System]] = {
    system.id: system
    for system in (
        CallOfCthulhu,
        Vampire,
        ChroniclesOfDarkness,
        WorldOfDarkness,
        Exalted,
        Shadowrun,
        SavageWorlds,
        BladesInTheDark,
        PoweredByTheApocalypse,
        Ironsworn,
        YearZero,
        Daggerheart,
        CyberpunkRed,
        OneRollEngine,
        Genesys,
    )
}
BY_WORD = {word: system for system in SYSTEMS.values() for word in system.words}
