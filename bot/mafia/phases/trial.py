"""Trials: a nomination, a defence and a verdict, again and again while the day's clock runs."""

import math
from dataclasses import dataclass, field

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.tally import day_tally, line_for, majority, set_answers
from bot.mafia.model.abilities import Ability, Players, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import DayEnd, VerdictReached
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.phases import LAST_CALL_SECONDS, PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import AgendaItem, Choice, Game, Judgement, Player
from bot.mafia.phases.ballot import Ballot, Debate, votes_at_hand
from bot.mafia.phases.defence import DefenceSpeech
from bot.mafia.phases.vote import SKIP


def _already_tried(game: Game, player: Player) -> Reason | None:
    return Reason.ALREADY_TRIED if player.id in game.phase.tried else None


def _on_trial(game: Game, player: Player) -> Reason | None:
    return Reason.ON_TRIAL if player.id == game.phase.subject else None


def _verdict(name: str, purpose: Purpose) -> Ability:
    return Ability(name, purpose, when=When.BALLOT, barred=_on_trial, command=name)


NOMINATE = Ability(
    "nominate", Purpose.ACCUSE, (Players(unless=_already_tried),), When.BALLOT, "withdraw", command="punish"
)
GUILTY = _verdict("guilty", Purpose.CONVICT)
INNOCENT = _verdict("innocent", Purpose.ACQUIT)
ABSTAIN = _verdict("abstain", Purpose.ABSTAIN)


@dataclass(frozen=True, kw_only=True)
class Verdict(Ballot):
    """More guilty than innocent is a lynch."""

    length: int = 30

    id = "verdict"
    abilities = (GUILTY, INNOCENT, ABSTAIN)
    rulings = (GUILTY, INNOCENT)
    last_call = False

    def seconds(self, game: Game) -> float:
        return self.length

    def finish(self, change: Change) -> None:
        self.counted(change, day_tally(change.game))

    def speakers(self, game: Game) -> dict[int, int]:
        assert game.phase.subject is not None
        return {game.phase.subject: DefenceSpeech.length}

    def poll(self, game: Game) -> Poll:
        return Poll((Choice(GUILTY.id), Choice(INNOCENT.id)), votes_at_hand(game))

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        guilty, innocent = _sides(tally)
        self.decide(change, Choice(GUILTY.id if guilty.votes > innocent.votes else INNOCENT.id))

    def decide(self, change: Change, ruling: Choice) -> None:
        game, phase, tally = change.game, change.game.phase, day_tally(change.game)
        assert phase.subject is not None
        backers, opponents = (side.voters for side in _sides(tally))
        game.judgements += (Judgement(phase.number, phase.subject, phase.accuser, backers, opponents),)
        change.emit(VerdictReached(phase.subject, ruling.ability == GUILTY.id, tally))
        if ruling.ability == GUILTY.id:
            end_day(change, DayEnd.LYNCH, phase.subject)


@dataclass(frozen=True, kw_only=True)
class Trials(Debate):
    """A third of the living, and at least two, put a player on trial. A majority skips the day."""

    defence: DefenceSpeech = field(default_factory=DefenceSpeech)
    verdict: Verdict = field(default_factory=Verdict)

    id = "nomination"
    abilities = (NOMINATE, SKIP)
    rulings = (NOMINATE.but(nobody=None), SKIP)

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return self.defence, self.verdict

    def seconds(self, game: Game) -> float:
        return math.inf  # the day's clock sets its deadline

    def enter(self, change: Change) -> None:
        game = change.game
        if game.phase.day_ends is None and (game.rules.way.timed or not game.phase.tried):
            change.update_phase(day_ends=change.now + super().seconds(game))
        left = (game.phase.day_ends or change.now) - change.now
        change.update_phase(accuser=None, reminded=left <= LAST_CALL_SECONDS)

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        if choice == Choice(NOMINATE.id):
            set_answers(change.game, player.id)
        else:
            super().record(change, player, ability, choice)

    def is_done(self, game: Game) -> bool:
        return _carried(game) is not None

    def finish(self, change: Change) -> None:
        if carried := _carried(change.game):
            change.update_phase(accuser=carried.voters[0])
            self.decide(change, carried.choice)
        else:
            end_day(change, DayEnd.TIME_UP)

    def poll(self, game: Game) -> Poll:
        untried = (Choice(NOMINATE.id, (each.id,)) for each in game.living if not _already_tried(game, each))
        return Poll(tuple(untried), votes_at_hand(game), _votes_to_nominate(len(game.living)))

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        if tally and tally[0].votes >= _votes_to_nominate(len(change.game.living)):
            self.decide(change, tally[0].choice)
        else:
            end_day(change, DayEnd.NOBODY)

    def decide(self, change: Change, ruling: Choice) -> None:
        accused = ruling.player
        if accused is None:
            end_day(change, DayEnd.SKIPPED)
            return
        change.update_phase(tried=(*change.game.phase.tried, accused))
        trial = AgendaItem(self.defence.id, accused), AgendaItem(self.verdict.id, accused)
        push(change.game, *trial, AgendaItem(self.id))

    def figures(self, game: Game) -> dict[str, int]:
        living = len(game.living)
        needed = {"to_nominate": _votes_to_nominate(living), "to_skip": majority(living)}
        return super().figures(game) | needed

    def hint(self, game: Game) -> str | None:
        return "no_trial"


def _sides(tally: tuple[Count, ...]) -> tuple[Count, Count]:
    return line_for(tally, Choice(GUILTY.id)), line_for(tally, Choice(INNOCENT.id))


def _votes_to_nominate(living: int) -> int:
    return max(2, -(-living // 3))


def _carried(game: Game) -> Count | None:
    """Skipping the day counts heads, and a nomination needs two whatever their weight."""
    living = len(game.living)
    for count in day_tally(game):
        if not count.choice.targets:
            if len(count.voters) >= majority(living):
                return count
        elif len(count.voters) >= 2 and count.votes >= _votes_to_nominate(living):
            return count
    return None
