"""Quantum Mafia: nobody has a role until it is observed, so everyone plays every part that they may have."""

from bot.mafia.abilities.observe import ATTACK, INSPECT, EveryWorld, in_every_world
from bot.mafia.abilities.stages import INVESTIGATING, KILLING
from bot.mafia.abilities.worlds import wolves_among
from bot.mafia.engine.victory import draw_after
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Faction, Role, Scenario, Seating
from bot.mafia.phases.night import Night
from bot.mafia.phases.vote import OpenVote
from bot.mafia.scenarios.common import OPTIONAL_INTRODUCTIONS

VILLAGE = Faction("village", side="village", told_as="town")
WOLVES = Faction("wolves", side="wolves", hostile=True, suspicious=True)
EITHER = Faction("either", side="either", contends=False)

VILLAGER = Role("citizen", "🙂", VILLAGE, wording="villager")
SEER = Role("seer", "🔮", VILLAGE, unique=True)
PACK = tuple(Role(rank, "🐺", WOLVES, unique=True) for rank in ("wolf", "second_wolf", "third_wolf"))
UNOBSERVED = Role("unobserved", "🌀", EITHER, (INSPECT, ATTACK))


def _preset(players: int) -> list[Seating]:
    return [(role,) for role in (SEER, *PACK[: wolves_among(players)])]


QUANTUM = Scenario(
    id="quantum",
    sizes=range(6, 16),
    roles=(VILLAGER, SEER, *PACK, UNOBSERVED),
    preset=_preset,
    undealt=EveryWorld(UNOBSERVED, SEER, PACK, VILLAGER),
    fixed={
        Option.REVEAL: 1,
        Option.SETUP: "open",
        Option.VOTING: "open",
        Option.SHOW_MAFIA: 0,
        Option.MAFIA_STATE: 0,
        Option.FIRST_KILL: 1,
    },
    opening=(OPTIONAL_INTRODUCTIONS,),
    cycle=(Night((INVESTIGATING, KILLING)), OpenVote()),
    wake_order=(UNOBSERVED,),
    victory=(in_every_world(VILLAGE, WOLVES),),
    stalemate=draw_after(quiet_rounds=5),
)
