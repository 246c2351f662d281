"""A sport day: nominations during the speeches, a vote between the nominees, and what follows a tie.

The phase's candidates are the nominees, in the order in which they were named.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.protocol import note, noted_today
from bot.mafia.engine.tally import count_votes, day_tally, leaders, line_for, majority
from bot.mafia.model.abilities import Ability, Players, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, DayEnd
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import AgendaItem, Choice, Game, Judgement, Player
from bot.mafia.phases.ballot import Ballot
from bot.mafia.phases.farewell import Farewell, grant_farewells
from bot.mafia.phases.speeches import DONE, READY, Speeches, Turn, only_the_subject
from bot.mafia.phases.vote import VOTE

TIE_SPEECH_SECONDS = 30


def nominees(game: Game) -> tuple[int, ...]:
    return tuple(nominee for nominee in game.phase.candidates if game[nominee].alive)


# The speeches


def _cannot_nominate(game: Game, player: Player) -> str | None:
    if any(player.id in line.by for line in noted_today(game, "nominated")):
        return "one_nomination"
    return None if game.phase.subject is None else only_the_subject(game, player)


def _already_nominated(game: Game, player: Player) -> str | None:
    return "already_nominated" if player.id in game.phase.candidates else None


def _nominate(change: Change, speaker: Player, choice: Choice) -> None:
    assert choice.player is not None
    change.update_phase(candidates=(*change.game.phase.candidates, choice.player))
    note(change.game, "nominated", [choice.player], [speaker.id])


NOMINATE = Ability(
    "nominate",
    Purpose.ACCUSE,
    (Players(self_too=True, unless=_already_nominated),),
    When.BALLOT,
    nobody=None,
    barred=_cannot_nominate,
    command="punish",
    at_once=_nominate,
)


def _with_nominees(game: Game, caption: str) -> tuple[str, ...]:
    return (caption, "nominees") if game.phase.candidates else (caption,)


@dataclass(frozen=True, kw_only=True)
class NominatingTurn(Turn):
    id = "nominating_turn"
    abilities = (NOMINATE, DONE)
    for_computers = True

    def captions(self, game: Game) -> tuple[str, ...]:
        return _with_nominees(game, self.id)


@dataclass(frozen=True, kw_only=True)
class NominatingSpeeches(Speeches):
    """In free talk anyone may nominate, once."""

    turn: Turn = field(default_factory=NominatingTurn)

    id = "nominating"
    abilities = (NOMINATE, READY)
    in_turn = (NOMINATE,)

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        if ability is READY:
            super().record(change, player, ability, choice)

    def captions(self, game: Game) -> tuple[str, ...]:
        return _with_nominees(game, self.id)


# The votes


def _not_a_nominee(game: Game, player: Player) -> str | None:
    return None if player.id in game.phase.candidates else Reason.BAD_TARGET


VOTE_FOR_NOMINEE = VOTE.but(targets=(Players(self_too=True, unless=_not_a_nominee),), nobody=None)
ALL_LEAVE = Ability("all_leave", Purpose.CONVICT, when=When.BALLOT, command="guilty")
ALL_STAY = Ability("all_stay", Purpose.ACQUIT, when=When.BALLOT, command="innocent")


@dataclass(frozen=True, kw_only=True)
class _ShortBallot(Ballot):
    length: int = 45

    last_call = False

    def seconds(self, game: Game) -> float:
        return self.length


@dataclass(frozen=True, kw_only=True)
class VoteOnAll(_ShortBallot):
    """A strict majority of the living puts all the tied out."""

    id = "vote_on_all"
    abilities = (ALL_LEAVE, ALL_STAY)

    def finish(self, change: Change) -> None:
        self.counted(change, day_tally(change.game))

    def poll(self, game: Game) -> Poll:
        return Poll((Choice(ALL_LEAVE.id),), len(game.living), majority(len(game.living)))

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game, ayes = change.game, line_for(tally, Choice(ALL_LEAVE.id))
        note(game, "vote_on_all", number=ayes.votes, hands=ayes.voters)
        carried = ayes.votes >= majority(len(game.living))
        _close_day(change, nominees(game) if carried else (), tally)

    def figures(self, game: Game) -> dict[str, int]:
        return {"needed": majority(len(game.living))}


@dataclass(frozen=True, kw_only=True)
class TieSpeech(Turn):
    id = "tie_speech"

    def is_void(self, game: Game, subject: int | None) -> bool:
        """Before a moderator they are the speakers of the new vote."""
        return game.rules.way.moderated or super().is_void(game, subject)

    def seconds(self, game: Game) -> float:
        return TIE_SPEECH_SECONDS


@dataclass(frozen=True, kw_only=True)
class NomineeVote(_ShortBallot):
    """Everyone has one vote, and a missing one goes to the last nominee."""

    id = "nominee_vote"
    abilities = (VOTE_FOR_NOMINEE,)

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return TieSpeech(), Revote(), VoteOnAll(), Farewell()

    def forestall(self, change: Change) -> bool:
        """A lone nominee has all the votes, except on the first day."""
        game, standing = change.game, nominees(change.game)
        if len(standing) > 1:
            change.update_phase(candidates=standing)
            return False
        spared = not standing or game.phase.number == 1
        note(game, "no_vote")
        if spared:
            change.emit(Announced("lone_nominee") if standing else Announced("no_nominee"))
        else:
            change.emit(Announced("unopposed", standing[0]))
        _close_day(change, () if spared else standing)
        return True

    def finish(self, change: Change) -> None:
        game, standing = change.game, nominees(change.game)
        last = (Choice(VOTE.id, standing[-1:]),)
        ballots = [(voter.id, game.answers.get(voter.id, last)[0], 1) for voter in game.living]
        self.counted(change, count_votes(ballots) if standing else ())

    def poll(self, game: Game) -> Poll | None:
        choices = tuple(Choice(VOTE.id, (nominee,)) for nominee in nominees(game))
        return Poll(choices, len(game.living), rest_to_last=True) if choices else None

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        game = change.game
        lines = {nominee: line_for(tally, Choice(VOTE.id, (nominee,))) for nominee in nominees(game)}
        note(game, self.id)
        for nominee, line in lines.items():
            note(game, "votes", [nominee], number=line.votes, hands=line.voters)
        ahead = [nominee for nominee, line in lines.items() if line.choice in leaders(tally)]
        if len(ahead) <= 1:
            _close_day(change, ahead, tally)
        elif self._repeats_between(ahead, game):
            _announce_tie(change, ahead, tally)
            push(game, *(AgendaItem(TieSpeech.id, tied) for tied in ahead), AgendaItem(Revote.id))
        elif len(ahead) < len(game.living):
            _announce_tie(change, ahead, tally)
            push(game, AgendaItem(VoteOnAll.id))
        else:
            _close_day(change, (), tally)

    def _repeats_between(self, tied: Sequence[int], game: Game) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Revote(NomineeVote):
    """Between the tied, again and again while they grow fewer."""

    id = "revote"

    def speakers(self, game: Game) -> dict[int, int]:
        return dict.fromkeys(nominees(game), TIE_SPEECH_SECONDS)

    def _repeats_between(self, tied: Sequence[int], game: Game) -> bool:
        return len(tied) < len(nominees(game))


def _announce_tie(change: Change, tied: Sequence[int], tally: tuple[Count, ...]) -> None:
    change.update_phase(candidates=tuple(tied))
    change.emit(Announced("split_vote", others=tuple(tied), tally=tally))


def _close_day(change: Change, leavers: Sequence[int], tally: tuple[Count, ...] = ()) -> None:
    game = change.game
    for leaver in leavers:
        backers = line_for(tally, Choice(VOTE.id, (leaver,))).voters
        opponents = tuple(voter for count in tally for voter in count.voters if voter not in backers)
        accuser = next(line.by[0] for line in noted_today(game, "nominated") if leaver in line.about)
        game.judgements += (Judgement(game.phase.number, leaver, accuser, backers, opponents),)
    if leavers:
        end_day(change, DayEnd.LYNCH, leavers[0], tally, together=leavers[1:])
    else:
        end_day(change, DayEnd.NOBODY, tally=tally)
    grant_farewells(change, leavers)
