"""A vote that picks a candidate, and a second in which the others confirm or refuse the hanging."""

from dataclasses import dataclass, field

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.tally import day_tally, leaders, line_for
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, DayEnd
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.options import Option
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import AgendaItem, Choice, Game, Judgement
from bot.mafia.phases.ballot import Ballot, votes_at_hand
from bot.mafia.phases.speeches import FreeTalk
from bot.mafia.phases.trial import GUILTY, INNOCENT
from bot.mafia.phases.vote import OpenVote

CONFIRM = GUILTY.but(id="confirm")
REFUSE = INNOCENT.but(id="refuse")


@dataclass(frozen=True, kw_only=True)
class Confirmation(Ballot):
    """It takes more yes than no. Either way the day is over."""

    length: int = 30

    id = "confirmation"
    abilities = rulings = (CONFIRM, REFUSE)
    last_call = False

    def seconds(self, game: Game) -> float:
        return self.length

    def finish(self, change: Change) -> None:
        self.counted(change, day_tally(change.game))

    def poll(self, game: Game) -> Poll:
        return Poll((Choice(CONFIRM.id), Choice(REFUSE.id)), votes_at_hand(game))

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        yes, no = _sides(tally)
        self._close(change, tally, confirmed=yes.votes > no.votes)

    def decide(self, change: Change, ruling: Choice) -> None:
        self._close(change, (), confirmed=ruling.ability == CONFIRM.id)

    def _close(self, change: Change, tally: tuple[Count, ...], *, confirmed: bool) -> None:
        game, phase = change.game, change.game.phase
        assert phase.subject is not None
        yes, no = _sides(tally)
        game.judgements += (Judgement(phase.number, phase.subject, phase.accuser, yes.voters, no.voters),)
        if confirmed:
            end_day(change, DayEnd.LYNCH, phase.subject, tally)
        else:
            change.emit(Announced("spared", phase.subject))
            end_day(change, DayEnd.NOBODY, tally=tally)


@dataclass(frozen=True, kw_only=True)
class Discussion(FreeTalk):
    """The day's talk, where the vote is too short to hold it."""

    id = "discussion"

    def is_void(self, game: Game, subject: int | None) -> bool:
        """A moderator times the talk as part of the vote."""
        return game.rules.way.moderated

    def seconds(self, game: Game) -> float:
        return float(game.rules[Option.DAY_TIME])


@dataclass(frozen=True, kw_only=True)
class CandidateVote(OpenVote):
    """A tie, or more votes for nobody, gives no candidate."""

    length: int | None = None
    """`None` is the whole day."""
    confirmation: Confirmation = field(default_factory=Confirmation)

    id = "candidate_vote"

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return (self.confirmation,)

    def seconds(self, game: Game) -> float:
        return self.length or super().seconds(game)

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        if len(leaders(tally)) != 1 or tally[0].choice.player is None:
            end_day(change, DayEnd.NOBODY, tally=tally)
            return
        change.update_phase(accuser=next(iter(tally[0].voters), None))
        change.emit(Announced("candidate", tally[0].choice.player, tally=tally))
        self.decide(change, tally[0].choice)

    def decide(self, change: Change, ruling: Choice) -> None:
        if ruling.player is None:
            end_day(change, DayEnd.SKIPPED)
        else:
            push(change.game, AgendaItem(self.confirmation.id, ruling.player))

    def hint(self, game: Game) -> str | None:
        return super().hint(game) and "tie_spares"


def _sides(tally: tuple[Count, ...]) -> tuple[Count, Count]:
    return line_for(tally, Choice(CONFIRM.id)), line_for(tally, Choice(REFUSE.id))
