"""When each phase is over, and what follows it: open votes, trials and runoffs."""

import math
from dataclasses import replace

from bot.mafia.events import DayEnd, TieBroken, VerdictReached
from bot.mafia.flow import LAST_CALL_SECONDS, dawn, dusk, enter, nightfall
from bot.mafia.options import Mode, Voting
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, Game, Judgement, PhaseKind
from bot.mafia.tally import (
    all_answered,
    day_tally,
    is_asked,
    kill_leaders,
    leaders,
    line_for,
    majority,
    votes_to_nominate,
)
from bot.mafia.turn import Turn

DEFENCE_SECONDS = 30
VERDICT_SECONDS = 30
RUNOFF_SECONDS = 60


def advance(turn: Turn) -> None:
    """Moves on if the answers so far are enough. At a table only the moderator moves on."""
    game = turn.game
    kind = game.phase.kind
    if game.phase.accused is not None and not game[game.phase.accused].alive:
        go_on = _next_finalist if game.phase.finalists else _resume_day
        go_on(turn)
    elif game.mode is Mode.TABLE:
        return
    elif kind is PhaseKind.NOMINATION:
        _count_nominations(turn)
    elif all_answered(game) and not _tied(game):
        conclude(turn)


def _first_of_two_rounds(game: Game) -> bool:
    return game.phase.kind is PhaseKind.VOTE and game.rules.voting is Voting.RUNOFF


def _tied(game: Game) -> bool:
    """A tie stays open for someone to switch."""
    if game.phase.kind is PhaseKind.NIGHT:
        return len(kill_leaders(game)) > 1
    if game.phase.kind is PhaseKind.VERDICT or _first_of_two_rounds(game):
        return False
    return len(leaders(day_tally(game))) > 1


def expire(turn: Turn) -> None:
    """The phase's time is up."""
    game, phase = turn.game, turn.game.phase
    absent = [player for player in game.living if player.id not in game.answers and is_asked(game, player)]
    if phase.accused is not None and phase.day_ends is not None and phase.deadline == phase.day_ends:
        dusk(turn, DayEnd.TRIAL_CUT_SHORT)
        return
    conclude(turn)
    # Counted afterwards, as a vote missing from this phase still counts as one for nobody.
    for player in absent:
        if player.missed_on != phase.half:
            turn.update(player.id, missed=player.missed + 1, missed_on=phase.half)


def conclude(turn: Turn) -> None:
    """Ends the phase with the answers there are."""
    game = turn.game
    match game.phase.kind:
        case PhaseKind.INTRO:
            nightfall(turn)
        case PhaseKind.NIGHT:
            dawn(turn)
        case PhaseKind.NOMINATION:
            dusk(turn, DayEnd.TIME_UP)
        case PhaseKind.DEFENCE if game.phase.finalists:
            _next_finalist(turn)
        case PhaseKind.DEFENCE:
            _move(turn, PhaseKind.VERDICT, VERDICT_SECONDS, game.phase.accused)
        case PhaseKind.VERDICT:
            tally = day_tally(game)
            guilty, innocent = (line_for(tally, Choice(verb)).votes for verb in (Verb.GUILTY, Verb.INNOCENT))
            pass_verdict(turn, guilty > innocent)
        case PhaseKind.VOTE if _first_of_two_rounds(game):
            _open_runoff(turn)
        case _:
            _close_vote(turn)


def _move(turn: Turn, kind: PhaseKind, seconds: float, accused: int | None = None) -> None:
    """To another phase of the same day, which cannot outlast the day's own clock."""
    phase = turn.game.phase
    deadline = turn.now + seconds
    if phase.day_ends is not None:
        if phase.day_ends <= turn.now:
            dusk(turn, DayEnd.TRIAL_CUT_SHORT if kind is PhaseKind.VERDICT else DayEnd.TIME_UP)
            return
        deadline = min(deadline, phase.day_ends)
    enter(turn, replace(phase, kind=kind, deadline=deadline, accused=accused))


# Open voting


def _close_vote(turn: Turn) -> None:
    game = turn.game
    tally = day_tally(game)
    ahead = leaders(tally) or [None]
    if len(ahead) > 1:
        tie = turn.break_tie(ahead)
        turn.emit(TieBroken(tie))
        ahead = [tie.picked]
    lynched = ahead[0]
    if lynched is None:
        dusk(turn, DayEnd.NOBODY, tally=tally)
        return
    backers = line_for(tally, Choice(Verb.VOTE, lynched)).voters
    opponents = tuple(voter for voter in game.answers if voter not in (*backers, lynched))
    game.judgements += (Judgement(game.phase.number, lynched, backers[0], backers, opponents),)
    dusk(turn, DayEnd.LYNCH, lynched, tally)


# Trials


def _count_nominations(turn: Turn) -> None:
    living = len(turn.game.living)
    for count in day_tally(turn.game):
        if count.choice.target is None:
            if len(count.voters) >= majority(living):
                dusk(turn, DayEnd.SKIPPED)
                return
        elif len(count.voters) >= 2 and count.votes >= votes_to_nominate(living):
            open_trial(turn, count.choice.target, accuser=count.voters[0])
            return


def open_trial(turn: Turn, accused: int, accuser: int | None = None) -> None:
    turn.update_phase(tried=(*turn.game.phase.tried, accused), accuser=accuser)
    kind = PhaseKind.VERDICT if turn.game.mode is Mode.TABLE else PhaseKind.DEFENCE
    _move(turn, kind, DEFENCE_SECONDS, accused)


def pass_verdict(turn: Turn, guilty: bool) -> None:
    game, phase = turn.game, turn.game.phase
    assert phase.accused is not None
    tally = day_tally(game)
    backers, opponents = (line_for(tally, Choice(verb)).voters for verb in (Verb.GUILTY, Verb.INNOCENT))
    game.judgements += (Judgement(phase.number, phase.accused, phase.accuser, backers, opponents),)
    turn.emit(VerdictReached(phase.accused, guilty, tally))
    if guilty:
        dusk(turn, DayEnd.LYNCH, phase.accused)
    else:
        _resume_day(turn)


def _resume_day(turn: Turn) -> None:
    game = turn.game
    left = (game.phase.day_ends or turn.now) - turn.now
    turn.update_phase(accuser=None, reminded=left <= LAST_CALL_SECONDS)
    kind = PhaseKind.NOMINATION if game.rules.voting is Voting.TRIAL else PhaseKind.VOTE
    _move(turn, kind, math.inf)


# Runoffs


def _open_runoff(turn: Turn) -> None:
    tally = day_tally(turn.game)
    if leaders(tally) in ([], [None]):
        dusk(turn, DayEnd.NOBODY, tally=tally)
        return
    named = [count for count in tally if count.choice.target is not None]
    least = named[:2][-1].votes
    turn.update_phase(finalists=tuple(count.choice.target for count in named if count.votes >= least))
    _next_finalist(turn)


def _next_finalist(turn: Turn) -> None:
    """The next defence, or the second vote."""
    game, phase = turn.game, turn.game.phase
    standing = [player for player in phase.finalists if game[player].alive]
    waiting = [player for player in standing if player not in phase.tried]
    if waiting:
        turn.update_phase(tried=(*phase.tried, waiting[0]))
        _move(turn, PhaseKind.DEFENCE, DEFENCE_SECONDS, waiting[0])
    elif standing:
        turn.update_phase(reminded=True)  # it is the day's last minute
        _move(turn, PhaseKind.RUNOFF, RUNOFF_SECONDS)
    else:
        dusk(turn, DayEnd.NOBODY)
