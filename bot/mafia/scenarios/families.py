"""Families: the grand town with a second team of killers, which is a rival family or a coven."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.mafia.abilities.attack import KILL, attacking
from bot.mafia.abilities.hinder import BLOCK
from bot.mafia.abilities.investigate import UNMASK
from bot.mafia.abilities.poison import POISON
from bot.mafia.abilities.redirect import CONTROL
from bot.mafia.engine.victory import last_faction_standing, last_two, with_half, with_majority
from bot.mafia.model.abilities import Cause, TeamVote
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Faction, Role, Seating
from bot.mafia.model.state import Rules
from bot.mafia.scenarios import town
from bot.mafia.scenarios.common import CITIZEN, DOCTOR, MAFIA, MAFIOSO
from bot.mafia.scenarios.grand import GRAND
from bot.mafia.scenarios.grand_mix import MAFIA_LADDER, OUTSIDER_LADDER, rung, town_seats
from bot.mafia.scenarios.town import CULT, LONE_KILLER

_HIT = KILL.but(
    id="hit",
    team_vote=TeamVote(carriers=("rival", "rival_boss"), casting_vote="rival_boss", chat="team_chat"),
    resolve=attacking(Cause("rivals")),
)
_POISON = POISON.but(
    team_vote=TeamVote(carriers=("poisoner",), casting_vote="coven_leader", chat="team_chat")
)
RIVALS = Faction(
    "rivals", side="rivals", told_as="mafia", hostile=True, suspicious=True, team=True, abilities=(_HIT,)
)
COVEN = Faction("coven", side="coven", hostile=True, suspicious=True, team=True, abilities=(_POISON,))

_of_the_rivals = partial(Role, faction=RIVALS, only_if=(Option.SECOND_TEAM, RIVALS.id))
_of_the_coven = partial(Role, faction=COVEN, only_if=(Option.SECOND_TEAM, COVEN.id))

RIVAL = _of_the_rivals("rival", "🧥", talks=True)
RIVAL_BOSS = _of_the_rivals("rival_boss", "🐉", suspicious=False, unique=True)
SABOTEUR = _of_the_rivals("saboteur", "🧨", abilities=(BLOCK,))
INFORMANT = _of_the_rivals("informant", "📇", abilities=(UNMASK,))
COVEN_LEADER = _of_the_coven("coven_leader", "🌙", abilities=(CONTROL,), unique=True)
POISONER = _of_the_coven("poisoner", "🧪")

_JOINS_THE_GROUP_OF = {
    CITIZEN: RIVAL_BOSS,
    MAFIOSO: RIVAL,
    DOCTOR: POISONER,
    town.DETECTIVE: INFORMANT,
    town.ESCORT: SABOTEUR,
    town.WITCH: COVEN_LEADER,
}

# Each seat lists the roles of both second teams, and the host's choice narrows it.
_PLAIN, _HELPER = (RIVAL, POISONER), (RIVAL_BOSS, SABOTEUR, INFORMANT, POISONER)
_SECOND_LADDER: tuple[Seating, ...] = ((RIVAL, COVEN_LEADER), *[_HELPER] * 3, *[_PLAIN] * 3)

# From this many players on: the seats taken of (each team, outsiders, town). docs/balance.md has the results.
_RUNGS = {
    10: (2, 0, 6), 12: (2, 0, 8), 14: (2, 1, 6), 17: (3, 0, 11), 20: (3, 1, 9), 21: (4, 0, 12),
    23: (4, 1, 12), 25: (5, 0, 14), 28: (5, 1, 15), 30: (6, 0, 17), 33: (7, 0, 18),
}  # fmt: skip


def _preset(players: int) -> tuple[Seating, ...]:
    """There is always a Doctor, who alone can cure poison."""
    team, outsiders, townspeople = rung(_RUNGS, players)
    first, *others = MAFIA_LADDER[:team]
    townsfolk = town_seats(players, townspeople, protector=(DOCTOR,))
    return first, *townsfolk, *others, *_SECOND_LADDER[:team], *OUTSIDER_LADDER[:outsiders]


def _not_two_teams(_rules: Rules, roles: Sequence[Role]) -> str | None:
    teams = {role.faction for role in roles} & {MAFIA, RIVALS, COVEN}
    return None if MAFIA in teams and len(teams) == 2 else "needs_two_teams"


_AFTER_THE_MAFIA = GRAND.wake_order.index(CULT)

FAMILIES = replace(
    GRAND,
    id="families",
    sizes=range(10, 36),
    roles=(*GRAND.roles, RIVAL, RIVAL_BOSS, SABOTEUR, INFORMANT, COVEN_LEADER, POISONER),
    groups=tuple(
        (*group, *(_JOINS_THE_GROUP_OF[role] for role in group if role in _JOINS_THE_GROUP_OF))
        for group in GRAND.groups
    ),
    preset=_preset,
    objection=_not_two_teams,
    counted_roles=None,
    wake_order=(
        *GRAND.wake_order[:_AFTER_THE_MAFIA],
        *(RIVALS, SABOTEUR, INFORMANT, COVEN, COVEN_LEADER),
        *GRAND.wake_order[_AFTER_THE_MAFIA:],
    ),
    victory=(
        last_faction_standing,
        with_half(MAFIA, unless_alive=(RIVALS, COVEN, LONE_KILLER)),
        with_half(RIVALS, unless_alive=(MAFIA, LONE_KILLER)),
        with_half(COVEN, unless_alive=(MAFIA, LONE_KILLER)),
        with_majority(CULT, unless_alive=LONE_KILLER),
        last_two(LONE_KILLER, CULT),
    ),
)
