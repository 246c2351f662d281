"""Sport Mafia, as clubs play it: seven red players against three black ones, and nobody heals."""

from dataclasses import replace

from bot.mafia.abilities.investigate import check, seek
from bot.mafia.abilities.stages import INVESTIGATING, KILLING
from bot.mafia.abilities.unseen_shot import UNSEEN_SHOT
from bot.mafia.engine.victory import at_parity, last_faction_standing
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Census, Role, Scenario
from bot.mafia.model.state import DRAW
from bot.mafia.phases.nominees import NominatingSpeeches, NomineeVote
from bot.mafia.phases.sport_night import SportNight
from bot.mafia.scenarios.common import MAFIA, TOWN

RED = TOWN
BLACK = replace(MAFIA, abilities=(UNSEEN_SHOT,), talks_until=1)

CITIZEN = Role("citizen", "👤", RED, wording="sport_citizen")
SHERIFF = Role("sheriff", "⭐", RED, (check("red", "black").but(wording="check_colour"),), unique=True)
MAFIOSO = Role("mafioso", "🕴", BLACK, wording="sport_mafioso")
DON = Role(
    "don", "🎩", BLACK, (seek(SHERIFF.id, "not_sheriff", "sheriff"),), unique=True, wording="sport_don"
)

_FIRST_DAY = 2
_THREE_NIGHTS_AND_THE_DAYS_BETWEEN = 5


def _three_quiet_nights(census: Census) -> str | None:
    """The first night is not one of them, as nobody shoots in it."""
    game = census.game
    quiet = game.phase.half - max(game.last_loss, _FIRST_DAY)
    return DRAW if game.phase.is_night and quiet >= _THREE_NIGHTS_AND_THE_DAYS_BETWEEN else None


SPORT = Scenario(
    id="sport",
    known_in=("ru", "uk", "be"),
    sizes=range(10, 11),
    roles=(CITIZEN, SHERIFF, MAFIOSO, DON),
    preset=lambda _players: [(SHERIFF,), (MAFIOSO,), (MAFIOSO,), (DON,)],
    defaults={Option.SPEECH_TIME: 60, Option.NIGHT_TIME: 60},
    fixed={
        Option.VOTING: "open",
        Option.SECRET_VOTE: 0,
        Option.LAST_WORDS: "none",
        Option.INTRO: 0,
        Option.FIRST_CHECK: 0,
    },
    cycle=(SportNight((KILLING, INVESTIGATING)), NominatingSpeeches(), NomineeVote()),
    wake_order=(BLACK, DON, SHERIFF),
    first_night=(),
    numbered=True,
    tells_victims=True,
    victory=(last_faction_standing, at_parity(BLACK)),
    stalemate=_three_quiet_nights,
)
