"""Mafia Nights (شب‌های مافیا): a Joker against the Detective, a secret second round and a Mayor's veto."""

from bot.mafia.abilities import stages
from bot.mafia.abilities.disclose import INQUIRE, SELL
from bot.mafia.abilities.hinder import SILENCE
from bot.mafia.abilities.invert import CHECK_SIDE, INVERT
from bot.mafia.abilities.limits import oneself_at_most
from bot.mafia.abilities.marksmen import RISKY_SHOT, SHIELD
from bot.mafia.abilities.moves import leaders_kill
from bot.mafia.abilities.protect import BULLETPROOF, HEAL
from bot.mafia.cards.nights import NIGHTS_CARDS
from bot.mafia.engine.victory import at_parity, last_faction_standing
from bot.mafia.model.scenario import Scenario, Seating
from bot.mafia.phases.defence_vote import DefenceVote, FinalVote
from bot.mafia.phases.last_move import LastMove
from bot.mafia.phases.mayor import LAST_WORD, MayorsPause
from bot.mafia.phases.night import Night
from bot.mafia.phases.speeches import OpeningSpeeches, Speeches
from bot.mafia.scenarios.common import CITIZEN, MAFIOSO, TOWN
from bot.mafia.scenarios.iranian import FIXED, STALEMATE, mafia_with, plain_mafiosi, power

MAFIA = mafia_with(leaders_kill("boss", "lecter", "joker").but(slot=None))

DOCTOR = power("doctor", "💉", TOWN, HEAL.but(targets=(oneself_at_most(1, HEAL.id),)), wording="town_doctor")
DETECTIVE = power("detective", "🕵", TOWN, CHECK_SIDE)
PROFESSIONAL = power("professional", "🎯", TOWN, RISKY_SHOT.but(uses=2))
PSYCHIATRIST = power("psychiatrist", "🛋", TOWN, SILENCE.but(uses=2))
MAYOR = power("mayor", "🎖", TOWN, passives=(LAST_WORD,), wording="veto_mayor")
DIEHARD = power("diehard", "🦾", TOWN, INQUIRE.but(uses=2), passives=(BULLETPROOF,))
SELLER = power("seller", "🏷", TOWN, SELL.but(uses=1))

PLAIN_MAFIOSO = MAFIOSO.but(faction=MAFIA)
BOSS = power("boss", "🎩", MAFIA, suspicious=False)
LECTER = power("lecter", "🥼", MAFIA, SHIELD)
JOKER = power("joker", "🤡", MAFIA, INVERT.but(uses=2))


def _preset(players: int) -> list[Seating]:
    town = [DOCTOR, DETECTIVE, PROFESSIONAL, PSYCHIATRIST, *[MAYOR, DIEHARD] * (players >= 9)]
    plain = plain_mafiosi(players)
    return [(role,) for role in (*town, BOSS, LECTER, *[JOKER] * (players >= 11), *[PLAIN_MAFIOSO] * plain)]


NIGHT = Night(
    (
        stages.BLOCKING,
        stages.PROTECTING,
        stages.DECEIVING,
        stages.KILLING,
        stages.INVESTIGATING,
        stages.SILENCING,
        stages.CONVERTING,
    )
)
VOTE = DefenceVote(
    final_vote=FinalVote(sealed=True, review=MayorsPause()), last_move=LastMove(cards=NIGHTS_CARDS)
)

MAFIA_NIGHTS = Scenario(
    id="nights",
    known_in=("fa",),
    sizes=range(7, 21),
    roles=(
        *(CITIZEN, DOCTOR, DETECTIVE, PROFESSIONAL, PSYCHIATRIST, MAYOR, DIEHARD, SELLER),
        *(PLAIN_MAFIOSO, BOSS, LECTER, JOKER),
    ),
    preset=_preset,
    fixed=FIXED,
    allows_claims=False,
    opening=(NIGHT, OpeningSpeeches()),
    first_night=(),
    cycle=(NIGHT, Speeches(), VOTE),
    wake_order=(MAFIA, DOCTOR, DETECTIVE, PROFESSIONAL, DIEHARD, PSYCHIATRIST, SELLER),
    victory=(last_faction_standing, at_parity(MAFIA)),
    stalemate=STALEMATE,
)
