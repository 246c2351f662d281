"""Godfather (پدرخوانده): a mafia with one move a night, four town powers and an independent."""

from collections.abc import Sequence

from bot.mafia.abilities import stages
from bot.mafia.abilities.disclose import EXPOSE
from bot.mafia.abilities.independents import CURSE, FORESEE, OUTLAW, PICKS_A_SIDE, SIDE_WITH, UNTOUCHABLE
from bot.mafia.abilities.limits import oneself_at_most
from bot.mafia.abilities.marksmen import RISKY_SHOT
from bot.mafia.abilities.moves import buy, leaders_kill, sixth_sense
from bot.mafia.abilities.protect import BULLETPROOF, HEAL
from bot.mafia.abilities.revive import REVIVE
from bot.mafia.abilities.wards import BLOCK_AND_TELL
from bot.mafia.cards.godfather import GODFATHER_CARDS
from bot.mafia.model.abilities import Ability, Trait
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Census, Faction, Role, Scenario, Seating
from bot.mafia.model.state import DRAW, Rules
from bot.mafia.phases.chaos import Chaos
from bot.mafia.phases.defence_vote import DefenceVote
from bot.mafia.phases.inquiry import StatusInquiry
from bot.mafia.phases.last_move import LastMove
from bot.mafia.phases.night import Night
from bot.mafia.phases.speeches import OpeningSpeeches, Speeches
from bot.mafia.scenarios.common import CITIZEN, MAFIOSO, TOWN
from bot.mafia.scenarios.iranian import FIXED, STALEMATE, mafia_with, plain_mafiosi, power

MAFIA = mafia_with(leaders_kill("godfather", "saul", "matador"), sixth_sense("godfather"), buy("saul"))
INDEPENDENT = Faction("neutral", side="neutral", contends=False)
PIRATE = Faction("jack", side="neutral", hostile=True)

WATSON = power("watson", "🩺", TOWN, HEAL.but(targets=(oneself_at_most(1, HEAL.id),)))
LEON = power("leon", "🎯", TOWN, RISKY_SHOT.but(uses=2), passives=(BULLETPROOF,))
KANE = power("kane", "📰", TOWN, EXPOSE.but(uses=1))
CONSTANTINE = power("constantine", "✨", TOWN, REVIVE.but(uses=1))

PLAIN_MAFIOSO = MAFIOSO.but(faction=MAFIA)
GODFATHER = power("godfather", "🎩", MAFIA, passives=(BULLETPROOF,), suspicious=False, wording="corleone")
MATADOR = power("matador", "🐂", MAFIA, BLOCK_AND_TELL)
SAUL = power("saul", "💼", MAFIA)


def _one_independent(_rules: Rules, roles: Sequence[Role]) -> str | None:
    return "one_of_them" if sum(role.faction.neutral for role in roles) > 1 else None


def _independent(
    name: str, emoji: str, faction: Faction, *abilities: Ability, passives: tuple[Trait, ...]
) -> Role:
    role = power(name, emoji, faction, *abilities, passives=passives)
    return role.but(only_if=(Option.INDEPENDENT, name), objection=_one_independent)


NOSTRADAMUS = _independent(
    "nostradamus", "🔮", INDEPENDENT, FORESEE, SIDE_WITH, passives=(UNTOUCHABLE, PICKS_A_SIDE)
)
JACK = _independent("jack", "🏴‍☠️", PIRATE, CURSE, passives=(OUTLAW,))


def _preset(players: int) -> list[Seating]:
    mafia = [GODFATHER, MATADOR, *[SAUL] * (players >= 11), *[PLAIN_MAFIOSO] * plain_mafiosi(players)]
    return [*((role,) for role in (WATSON, LEON, KANE, CONSTANTINE, *mafia)), (NOSTRADAMUS, JACK)]


def _winner(census: Census) -> str | None:
    """For parity Nostradamus counts as town, and Jack not at all."""
    mafia, jack = census.factions[MAFIA], census.factions[PIRATE]
    if jack and (not mafia or census.alive <= 3):
        return PIRATE.id
    if not mafia:
        return TOWN.id if census.alive else DRAW
    return MAFIA.id if 2 * mafia >= census.alive - jack else None


NIGHT = Night(
    (
        stages.BLOCKING,
        stages.CURSING,
        stages.SLAUGHTERING,
        stages.PROTECTING,
        stages.KILLING,
        stages.REVIVING,
        stages.CONVERTING,
        stages.INVESTIGATING,
    )
)

GODFATHER_SCENARIO = Scenario(
    id="godfather",
    known_in=("fa",),
    sizes=range(7, 21),
    roles=(
        CITIZEN,
        WATSON,
        LEON,
        KANE,
        CONSTANTINE,
        PLAIN_MAFIOSO,
        GODFATHER,
        MATADOR,
        SAUL,
        NOSTRADAMUS,
        JACK,
    ),
    preset=_preset,
    fixed=FIXED,
    allows_claims=False,
    opening=(OpeningSpeeches(),),
    first_night=(FORESEE, SIDE_WITH, CURSE),
    cycle=(
        NIGHT,
        StatusInquiry(),
        Speeches(opener_moves=2),
        DefenceVote(last_move=LastMove(cards=GODFATHER_CARDS)),
    ),
    interruptions=(Chaos(),),
    wake_order=(NOSTRADAMUS, MAFIA, WATSON, LEON, KANE, CONSTANTINE, JACK),
    victory=(_winner,),
    stalemate=STALEMATE,
)
