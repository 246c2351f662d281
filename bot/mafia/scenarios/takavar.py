"""Takavar (تکاور): a Commando who fires back, a Guard against a Hostage-taker, and guns by day."""

from bot.mafia.abilities import stages
from bot.mafia.abilities.guns import ARM, ARM_LIVE
from bot.mafia.abilities.invert import CHECK_SIDE
from bot.mafia.abilities.marksmen import AVENGE
from bot.mafia.abilities.moves import guess, leaders_kill
from bot.mafia.abilities.wards import BLOCK_ANOTHER, SAVES, STANDS_DOWN, WARD
from bot.mafia.engine.victory import at_parity, last_faction_standing
from bot.mafia.model.scenario import Scenario, Seating
from bot.mafia.model.state import Game
from bot.mafia.phases.chaos import Chaos
from bot.mafia.phases.defence_vote import DefenceVote
from bot.mafia.phases.night import Night
from bot.mafia.phases.speeches import OpeningSpeeches, Speeches
from bot.mafia.scenarios.common import CITIZEN, MAFIOSO, TOWN
from bot.mafia.scenarios.iranian import FIXED, STALEMATE, mafia_with, power

DETECTIVE = power("detective", "🕵", TOWN, CHECK_SIDE)
DOCTOR = power("doctor", "💉", TOWN, SAVES, wording="medic")
COMMANDO = power("commando", "🪖", TOWN, AVENGE.but(uses=1))
GUARD = power("guard", "🛡", TOWN, WARD, passives=(STANDS_DOWN,))
GUNNER = power("gunner", "🔫", TOWN, ARM, ARM_LIVE)

MAFIA = mafia_with(leaders_kill("boss", "nato", "mafioso"), guess("nato", but=(GUARD,)))
PLAIN_MAFIOSO = MAFIOSO.but(faction=MAFIA)
BOSS = power("boss", "🎩", MAFIA, suspicious=False)
NATO = power("nato", "🧭", MAFIA)
HOSTAGE_TAKER = power("hostage_taker", "🪢", MAFIA, BLOCK_ANOTHER, apart=True)


def _preset(players: int) -> list[Seating]:
    mafia = (BOSS, NATO, HOSTAGE_TAKER, *[PLAIN_MAFIOSO] * (players >= 12))
    return [(role,) for role in (DETECTIVE, DOCTOR, COMMANDO, GUARD, GUNNER, *mafia)]


def _threshold(game: Game) -> int:
    return 2 + sum(len(game.living) > alive for alive in (5, 7, 10))


NIGHT = Night(
    (
        stages.WARDING,
        stages.BLOCKING,
        stages.AVENGING,
        stages.PROTECTING,
        stages.KILLING,
        stages.INVESTIGATING,
        stages.ARMING,
    )
)

TAKAVAR = Scenario(
    id="takavar",
    known_in=("fa",),
    sizes=range(10, 14),
    roles=(CITIZEN, DETECTIVE, DOCTOR, COMMANDO, GUARD, GUNNER, PLAIN_MAFIOSO, BOSS, NATO, HOSTAGE_TAKER),
    preset=_preset,
    fixed=FIXED,
    opening=(OpeningSpeeches(),),
    first_night=(),
    cycle=(NIGHT, Speeches(), DefenceVote(threshold=_threshold)),
    interruptions=(Chaos(),),
    wake_order=(GUARD, HOSTAGE_TAKER, MAFIA, DETECTIVE, COMMANDO, DOCTOR, GUNNER),
    victory=(last_faction_standing, at_parity(MAFIA)),
    stalemate=STALEMATE,
)
