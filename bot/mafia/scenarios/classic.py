"""Classic Mafia: an informed few against an uninformed many, with a Doctor and a Detective."""

from bot.mafia.abilities.investigate import check
from bot.mafia.abilities.stages import INVESTIGATING, KILLING, PROTECTING
from bot.mafia.engine.victory import at_parity, draw_after, last_faction_standing
from bot.mafia.model.scenario import Role, Scenario, Seating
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

DETECTIVE = Role("detective", "🕵", TOWN, (check("not_mafia", "mafia", at_once=True),))


def _preset(players: int) -> list[Seating]:
    roles = [MAFIOSO] * ((players + 1) // 4) + [DOCTOR] * (players >= 5) + [DETECTIVE] * (players >= 6)
    return [(role,) for role in roles]


CLASSIC = Scenario(
    id="classic",
    roles=(CITIZEN, DOCTOR, DETECTIVE, MAFIOSO),
    preset=_preset,
    counted_roles=(MAFIOSO, DOCTOR, DETECTIVE),
    opening=(OPTIONAL_INTRODUCTIONS,),
    cycle=(Night((PROTECTING, KILLING, INVESTIGATING)), *DAY_BY_OPTION),
    wake_order=(MAFIA, DOCTOR, DETECTIVE),
    victory=(last_faction_standing, at_parity(MAFIA)),
    stalemate=draw_after(quiet_rounds=3),
)
