"""The factions, roles and days that several scenarios share."""

from bot.mafia.abilities.attack import KILL
from bot.mafia.abilities.protect import HEAL
from bot.mafia.model.abilities import TeamVote
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Faction, Role
from bot.mafia.phases.ballot import chosen_by
from bot.mafia.phases.confirm import CandidateVote
from bot.mafia.phases.introductions import Introductions
from bot.mafia.phases.runoff import Runoff
from bot.mafia.phases.trial import Trials
from bot.mafia.phases.vote import OpenVote

TOWN = Faction("town", side="town")
MAFIA = Faction(
    "mafia",
    side="mafia",
    hostile=True,
    suspicious=True,
    team=True,
    abilities=(KILL.but(team_vote=TeamVote(carriers=("mafioso", "godfather"), casting_vote="godfather")),),
    to_the_last=Option.MAFIA_STATE,
)

CITIZEN = Role("citizen", "👤", TOWN)
DOCTOR = Role("doctor", "💉", TOWN, (HEAL,))
MAFIOSO = Role("mafioso", "🕴", MAFIA, talks=True)

OPTIONAL_INTRODUCTIONS = Introductions(only_if=(Option.INTRO, 1))
DAYS = {"open": OpenVote(), "trial": Trials(), "runoff": Runoff(), "confirm": CandidateVote()}
DAY_BY_OPTION = chosen_by(Option.VOTING, **DAYS)
