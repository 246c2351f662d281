"""The defence vote: an open round that puts players to their defence, and a second round about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.mafia.engine.agenda import push
from bot.mafia.engine.chance import break_tie
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.statuses import has_void_vote, status_of
from bot.mafia.engine.tally import count_votes, day_tally, leaders, line_for, majority, set_answers
from bot.mafia.model.abilities import Ability, Players, Purpose, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, DayEnd, TieBroken
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.options import OPTIONS, Option
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.state import AgendaItem, Choice, Game, Judgement, Player
from bot.mafia.phases.ballot import Ballot
from bot.mafia.phases.defence import DefenceSpeech
from bot.mafia.phases.last_move import LastMove, vote_out
from bot.mafia.phases.speeches import can_speak, is_mute
from bot.mafia.phases.vote import VOTE

Threshold = Callable[[Game], int]

UNACCUSABLE = Trait("unaccusable", mark="🟩")
SUMMONED = Trait("summoned", mark="🟥")
"""Defends, whatever the first round says."""


def by_option(game: Game) -> int:
    living = len(game.living)
    needed = {"half": living // 2, "majority": majority(living), "low": living // 2 - 1}
    return max(1, needed[str(game.rules[Option.DEFENCE_VOTES])])


def _unaccusable(_game: Game, player: Player) -> str | None:
    return "unaccusable" if status_of(player, UNACCUSABLE) else None


def _defendants(game: Game) -> list[int]:
    return [player for player in game.phase.candidates if game[player].alive]


def _electorate(game: Game) -> list[int]:
    """Defendants do not vote, unless nobody else could."""
    living = [player.id for player in game.living]
    return [player for player in living if player not in game.phase.candidates] or living


def _defending(game: Game, player: Player) -> str | None:
    return None if player.id in _electorate(game) else "defendant"


ACCUSE = Ability(
    "accuse",
    Purpose.ACCUSE,
    (Players(unless=_unaccusable),),
    When.BALLOT,
    None,
    several=True,
    command="punish",
)
VOTED = Ability("voted", Purpose.PASS, when=When.BALLOT)
OUT = Ability("out", Purpose.CONVICT, when=When.BALLOT, barred=_defending, command="guilty")
STAY = Ability("stay", Purpose.ACQUIT, when=When.BALLOT, barred=_defending, command="innocent")


@dataclass(frozen=True, kw_only=True)
class Round(Ballot):
    """A short vote, which players cast themselves or a moderator counts."""

    length: int = 45

    last_call = False

    def seconds(self, game: Game) -> float:
        return self.length

    def finish(self, change: Change) -> None:
        game = change.game
        voters = [voter for voter in game.answers if not has_void_vote(game, game[voter])]
        self.counted(change, count_votes((each, made, 1) for each in voters for made in game.answers[each]))

    def shown(self, game: Game, tally: tuple[Count, ...]) -> tuple[Count, ...]:
        """For the record. An open vote stands there as it was cast, the votes that failed included."""
        lines = [Count(each.choice, (), each.votes) for each in tally] if self.sealed else day_tally(game)
        return tuple(each for each in lines or tally if each.choice.ability != VOTED.id)


@dataclass(frozen=True, kw_only=True)
class Plea(DefenceSpeech):
    """It lasts as long as a speech. The silenced and basic computer players have none."""

    def is_void(self, game: Game, subject: int | None) -> bool:
        mute = subject is None or not can_speak(game, game[subject]) or is_mute(game, game[subject])
        return mute or super().is_void(game, subject)

    def seconds(self, game: Game) -> float:
        return _plea_seconds(game)

    def captions(self, game: Game) -> tuple[str, ...]:
        return (self.id,)


@dataclass(frozen=True, kw_only=True)
class SecondRound(Round):
    def asks(self, game: Game, player: Player) -> bool:
        return player.id in _electorate(game)

    def speakers(self, game: Game) -> dict[int, int]:
        return {player: _plea_seconds(game) for player in _defendants(game) if can_speak(game, game[player])}


@dataclass(frozen=True, kw_only=True)
class LoneVote(SecondRound):
    """A lone defendant leaves on the threshold of the first round."""

    threshold: Threshold

    id = "lone_vote"
    abilities = (OUT, STAY)

    def poll(self, game: Game) -> Poll:
        return Poll((Choice(OUT.id),), len(_electorate(game)), self.threshold(game))

    def figures(self, game: Game) -> dict[str, int]:
        return {"needed": self.threshold(game)}

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game, defendant = change.game, change.game.phase.subject
        assert defendant is not None
        _judge(game, defendant, Choice(OUT.id))
        change.emit(Announced("lone_vote", defendant, tally=self.shown(game, tally)))
        vote_out(change, defendant if line_for(tally, Choice(OUT.id)).votes >= self.threshold(game) else None)


@dataclass(frozen=True, kw_only=True)
class FinalVote(SecondRound):
    """Among several defendants the most votes, and at least one, put a player out."""

    review: PhaseRules | None = None
    """Follows it, with whoever would leave as its subject, and has the last word."""

    id = "final_vote"
    abilities = (VOTE.but(barred=_defending),)

    def forestall(self, change: Change) -> bool:
        defendants = _defendants(change.game)
        if not defendants:
            end_day(change, DayEnd.NOBODY)
        elif len(defendants) == 1:
            push(change.game, AgendaItem(LoneVote.id, defendants[0]))
        return len(defendants) < 2

    def is_done(self, game: Game) -> bool:
        return len(_defendants(game)) < 2 or super().is_done(game)

    def poll(self, game: Game) -> Poll:
        return Poll(tuple(Choice(VOTE.id, (each,)) for each in _defendants(game)), len(_electorate(game)))

    def captions(self, game: Game) -> tuple[str, ...]:
        return (self.id, "midday_sleep") if self.sealed else (self.id,)

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        if self.forestall(change):  # defendants have left the game during the vote
            return
        game, named = change.game, tuple(count for count in tally if count.choice.targets)
        if shown := self.shown(game, named):
            change.emit(Announced("final_vote", tally=shown))
        leaver = settle_tie(change, [choice.player for choice in leaders(named)]) if named else None
        if leaver and not self.sealed:
            _judge(game, leaver, Choice(VOTE.id, (leaver,)))
        if self.review and not self.review.is_void(game, leaver):
            push(game, AgendaItem(self.review.id, leaver))
        else:
            vote_out(change, leaver)


@dataclass(frozen=True, kw_only=True)
class DefenceVote(Round):
    """The first round. A voter may vote against several players, and says when they have finished."""

    length: int = 60
    threshold: Threshold = by_option
    final_vote: FinalVote = field(default_factory=FinalVote)
    last_move: LastMove | None = None

    id = "accusation"
    abilities = (ACCUSE, VOTED)

    def options(self) -> tuple[Option, ...]:
        return (Option.DEFENCE_VOTES,) if self.threshold is by_option else ()

    def leads_to(self) -> tuple[PhaseRules, ...]:
        cards = (self.last_move, *self.last_move.leads_to()) if self.last_move else ()
        review = (self.final_vote.review,) if self.final_vote.review else ()
        return Plea(), LoneVote(threshold=self.threshold), self.final_vote, *review, *cards

    def enter(self, change: Change) -> None:
        change.update_phase(candidates=())

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        made = change.game.answers.get(player.id, ())
        if choice not in made:
            set_answers(change.game, player.id, *made, choice)
        elif ability.several:
            set_answers(change.game, player.id, *(other for other in made if other != choice))

    def is_done(self, game: Game) -> bool:
        finished = {voter for voter, made in game.answers.items() if Choice(VOTED.id) in made}
        return bool(finished) and all(player.id in finished or player.idle for player in game.living)

    def poll(self, game: Game) -> Poll:
        choices = (Choice(ACCUSE.id, (each.id,)) for each in game.living if not _unaccusable(game, each))
        return Poll(tuple(choices), len(game.living) - 1, self.threshold(game), one_each=False)

    def figures(self, game: Game) -> dict[str, int]:
        return {"needed": self.threshold(game)}

    def hint(self, game: Game) -> str | None:
        return "finish_voting"

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game, shown = change.game, self.shown(change.game, tally)
        accused = {count.choice.player for count in tally if count.votes >= self.threshold(game)}
        defendants = tuple(each.id for each in game.living if each.id in accused or status_of(each, SUMMONED))
        change.update_phase(candidates=defendants)
        if defendants:
            change.emit(Announced("defendants", others=defendants, tally=shown))
        else:
            change.emit(Announced("no_defendants", tally=shown))
        push(game, *(AgendaItem(Plea.id, player) for player in defendants), AgendaItem(FinalVote.id))


def settle_tie(change: Change, level: Sequence[int | None]) -> int | None:
    """The one who leads, or the roller's pick among several."""
    if len(level) == 1:
        return level[0]
    tie = break_tie(change.game, level)
    change.emit(TieBroken(tie))
    return tie.picked


def _plea_seconds(game: Game) -> int:
    return int(game.rules[Option.SPEECH_TIME] or OPTIONS[Option.SPEECH_TIME].default)


def _judge(game: Game, accused: int, against: Choice) -> None:
    """The record is public, so it counts the votes that failed in secret too."""
    backers = tuple(voter for voter, made in game.answers.items() if against in made)
    opponents = tuple(voter for voter in game.answers if voter not in backers)
    game.judgements += (Judgement(game.phase.number, accused, None, backers, opponents),)
