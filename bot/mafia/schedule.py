"""Time. Every clock is data in the game; the caller asks what is due and sends it back as a command."""

import math
from collections.abc import Iterator
from typing import assert_never

from bot.mafia.commands import Alarm, Departure, Extend, Tick
from bot.mafia.computers import move_computers
from bot.mafia.events import ComputersOffered, Extended, LastCall, Overdue
from bot.mafia.flow import LAST_CALL_SECONDS, close
from bot.mafia.lobby import require_host, start
from bot.mafia.options import Mode
from bot.mafia.phases import expire
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roster import depart
from bot.mafia.state import Closure, Game, PhaseKind
from bot.mafia.tally import yet_to_vote
from bot.mafia.turn import Turn, member

EXTENSION_SECONDS = 60
MAX_EXTENSIONS = 2


def lapse_seconds(mode: Mode) -> int:
    return 12 * 3600 if mode is Mode.TABLE else 30 * 60


def next_due(game: Game) -> float | None:
    """The next moment at which `due` has something. `None` once the game is over."""
    return min((moment for moment, _ in _alarms(game)), default=None)


def due(game: Game, now: float) -> Tick | None:
    """The earliest thing that is due. Step with it and ask again, until there is none."""
    moment, tick = min(_alarms(game), key=lambda alarm: alarm[0], default=(math.inf, None))
    return tick if moment <= now else None


def _alarms(game: Game) -> Iterator[tuple[float, Tick]]:
    if game.over:
        return
    phase = game.phase
    people = game.people
    if people or not game.dealt:
        yield game.lapses_at, Tick(phase.serial, Alarm.LAPSE)
    for person in people:
        if person.away_until is not None:
            yield person.away_until, Tick(phase.serial, Alarm.AWAY, person.id)
    if game.think_at is not None:
        yield game.think_at, Tick(phase.serial, Alarm.COMPUTERS)
    if game.offer_at is not None:
        yield game.offer_at, Tick(phase.serial, Alarm.OFFER)
    if phase.deadline is not None and not phase.overdue:
        if phase.kind in (PhaseKind.VOTE, PhaseKind.NOMINATION) and not phase.reminded:
            yield phase.deadline - LAST_CALL_SECONDS, Tick(phase.serial, Alarm.REMINDER)
        yield phase.deadline, Tick(phase.serial, Alarm.DEADLINE)


def ring(turn: Turn, tick: Tick) -> None:
    game = turn.game
    if not any(alarm == tick and moment <= turn.now for moment, alarm in _alarms(game)):
        return
    match tick.alarm:
        case Alarm.LAPSE:
            close(turn, Closure.LAPSED)
        case Alarm.AWAY:
            depart(turn, member(game, tick.player), Departure.AWAY)
        case Alarm.COMPUTERS:
            move_computers(turn)
        case Alarm.OFFER:
            game.offer_at, game.computers_offered = None, True
            turn.emit(ComputersOffered())
        case Alarm.REMINDER:
            turn.update_phase(reminded=True)
            turn.emit(LastCall(yet_to_vote(game)))
        case Alarm.DEADLINE:
            _deadline(turn)
        case _:
            assert_never(tick.alarm)


def _deadline(turn: Turn) -> None:
    if not turn.game.dealt:
        start(turn)
    elif turn.game.rules.auto_timeout:
        expire(turn)
    else:
        turn.update_phase(overdue=True)
        turn.emit(Overdue())


def _running_deadline(game: Game) -> float:
    if game.phase.deadline is None:
        raise Refused(Reason.NO_DEADLINE)
    return game.phase.deadline


def timeout(turn: Turn) -> None:
    left = _running_deadline(turn.game) - turn.now
    if left > 0:
        raise Refused(Reason.TIME_LEFT, number=math.ceil(left))
    expire(turn)


def extend(turn: Turn, command: Extend) -> None:
    game = turn.game
    require_host(game, command)
    deadline = max(_running_deadline(game), turn.now) + EXTENSION_SECONDS
    if game.phase.extensions >= MAX_EXTENSIONS:
        raise Refused(Reason.NO_MORE_EXTENSIONS)
    _postpone(turn, deadline)
    turn.update_phase(extensions=game.phase.extensions + 1, overdue=False)
    turn.emit(Extended(deadline))


def grace(turn: Turn, until: float) -> None:
    game, phase = turn.game, turn.game.phase
    game.lapses_at = max(game.lapses_at, until)
    for person in game.people:
        if person.away_until is not None and person.away_until < until:
            turn.update(person.id, away_until=until)
    if phase.deadline is not None and phase.deadline < until and not phase.overdue:
        _postpone(turn, until)


def _postpone(turn: Turn, deadline: float) -> None:
    """The day's clock moves as far as the phase's, so that a trial that had time to finish still has."""
    phase = turn.game.phase
    if phase.day_ends is not None:
        turn.update_phase(day_ends=deadline + (phase.day_ends - _running_deadline(turn.game)))
    turn.update_phase(deadline=deadline)
