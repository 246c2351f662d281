"""City Mafia, as Russian-speaking chats play it: short phases, open roles, and a hanging to confirm."""

from dataclasses import replace

from bot.mafia.abilities import stages
from bot.mafia.abilities.attack import KILL, STAB, attacking
from bot.mafia.abilities.goals import WINS_IF_LYNCHED
from bot.mafia.abilities.investigate import WATCH, disguise
from bot.mafia.abilities.limits import oneself_at_most
from bot.mafia.abilities.luck import LUCK
from bot.mafia.abilities.police import GUN_DOWN, IDENTIFY
from bot.mafia.abilities.protect import HEAL
from bot.mafia.abilities.seduce import SEDUCE, SILENCES_THE_BLOCKED
from bot.mafia.abilities.succession import heir_to
from bot.mafia.engine.victory import draw_after, with_half
from bot.mafia.model.abilities import ANOTHER, ANYONE, Cause, Players, TeamVote, Trait
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Reason
from bot.mafia.model.scenario import Census, Circle, Faction, Needs, Role, Scenario, Seating, role_of
from bot.mafia.model.state import DRAW, Fate, Game, Player
from bot.mafia.phases.ballot import chosen_by
from bot.mafia.phases.confirm import CandidateVote, Discussion
from bot.mafia.phases.last_shot import LastShot
from bot.mafia.phases.night import Night
from bot.mafia.scenarios.common import CITIZEN, DAYS, MAFIA, OPTIONAL_INTRODUCTIONS, TOWN


class TakeAlong(LastShot):
    id = "take_along"
    cause = Cause("kamikaze", Fate.FOLLOWED)


TAKE_ALONG = TakeAlong()


def _in_the_family(game: Game, _chooser: Player, target: Player) -> str | None:
    return Reason.BAD_TARGET if role_of(game, target).faction is FAMILY else None


_KILL = KILL.but(
    targets=(Players(unless_for=_in_the_family),), team_vote=TeamVote(carriers=("don",), deciding_vote="don")
)
FAMILY: Faction = replace(MAFIA, abilities=(_KILL,))
LONER = Faction("maniac", side="neutral", told_as="killer", hostile=True)
NEUTRAL = Faction("neutral", side="neutral", contends=False)
POLICE = Circle("police", talks=True)

DOCTOR = Role(
    "doctor", "💉", TOWN, (HEAL.but(targets=(oneself_at_most(1, HEAL.id),)),), wording="city_doctor"
)
COMMISSAR = Role("commissar", "🕵", TOWN, (IDENTIFY, GUN_DOWN), circle=POLICE, unique=True)
SERGEANT = Role(
    "sergeant",
    "👮",
    TOWN,
    passives=(heir_to(COMMISSAR.id),),
    circle=POLICE,
    needs=Needs(COMMISSAR.id, "sergeant_needs_commissar"),
    talks=True,
)
MISTRESS = Role("mistress", "💃", TOWN, (SEDUCE,), passives=(SILENCES_THE_BLOCKED,), unique=True)
HOBO = Role("hobo", "🍾", TOWN, (WATCH.but(targets=(ANOTHER,), wording="call_on"),))
LUCKY = Role("lucky", "🍀", TOWN, passives=(LUCK,))
KAMIKAZE = Role(
    "kamikaze", "💣", TOWN, passives=(TAKE_ALONG.trait(lambda death: death.fate is Fate.LYNCHED),)
)

DON = Role("don", "🎩", FAMILY, unique=True, wording="city_don")
MAFIOSO = Role("mafioso", "🕴", FAMILY, passives=(heir_to(DON.id),), wording="city_mafioso")

MANIAC = Role("maniac", "🔪", LONER, (STAB.but(resolve=attacking(Cause("maniac"))),), unique=True)
LAWYER = Role(
    "lawyer",
    "💼",
    NEUTRAL,
    (
        disguise("defend", Trait("client", looks_like=CITIZEN.id)).but(
            targets=(ANYONE,), wording="defend_client"
        ),
    ),
    passives=(
        Trait(
            "wins_with_mafia",
            shares_win=lambda _game, _player, winner: winner == FAMILY.id,
            favours_evil=True,
        ),
    ),
)
JESTER = Role("jester", "🃏", NEUTRAL, passives=(WINS_IF_LYNCHED,), wording="city_jester")

_DEALT_FROM = {
    DOCTOR: 4, COMMISSAR: 6, LUCKY: 6, HOBO: 8, KAMIKAZE: 10,
    MISTRESS: 11, SERGEANT: 12, MANIAC: 14, LAWYER: 16,
}  # fmt: skip


def _preset(players: int) -> list[Seating]:
    family = [DON, *[MAFIOSO] * (players // 3 - 1)]
    return [(role,) for role in (*family, *(role for role, size in _DEALT_FROM.items() if players >= size))]


def _without_the_family(census: Census) -> str | None:
    if FAMILY in census.factions:
        return None
    if LONER in census.factions:
        return LONER.id if census.alive <= 2 else None
    return TOWN.id if census.alive else DRAW


CITY = Scenario(
    id="city",
    known_in=("ru", "uk", "be"),
    roles=(
        *(CITIZEN, DOCTOR, COMMISSAR, SERGEANT, MISTRESS, HOBO, LUCKY, KAMIKAZE),
        *(DON, MAFIOSO),
        *(MANIAC, LAWYER, JESTER),
    ),
    preset=_preset,
    counted_roles=(MAFIOSO, DOCTOR, COMMISSAR),
    defaults={
        Option.VOTING: "confirm",
        Option.REVEAL: 1,
        Option.NIGHT_TIME: 60,
        Option.DAY_TIME: 60,
        Option.FAST_NIGHT: 1,
        Option.IDLE: "remove",
        Option.OUTSIDER_TALK: 0,
        Option.HINTS: 1,
    },
    opening=(OPTIONAL_INTRODUCTIONS,),
    cycle=(
        Night(
            (
                stages.BLOCKING,
                stages.PROTECTING,
                stages.DECEIVING,
                stages.KILLING,
                stages.INVESTIGATING,
                stages.SILENCING,
            )
        ),
        Discussion(only_if=(Option.VOTING, "confirm")),
        *chosen_by(Option.VOTING, **DAYS | {"confirm": CandidateVote(length=45)}),
    ),
    interruptions=(TAKE_ALONG,),
    wake_order=(MISTRESS, FAMILY, LAWYER, MANIAC, DOCTOR, POLICE, HOBO),
    tells_survivors=True,
    # The Lawyer and the Jester count with the town.
    victory=(_without_the_family, with_half(FAMILY, (LONER,))),
    stalemate=draw_after(quiet_rounds=3),
)
