"""Time. Every clock is data in the game; the caller asks what is due and sends it back as a command."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import assert_never

from bot.mafia.engine.acting import act
from bot.mafia.engine.agenda import advance, expire
from bot.mafia.engine.ending import close
from bot.mafia.engine.offers import member
from bot.mafia.engine.statements import say
from bot.mafia.engine.views import yet_to_vote
from bot.mafia.model.change import Change
from bot.mafia.model.commands import Alarm, ComputerMoves, Departure, Extend, Say, Tick
from bot.mafia.model.events import ComputersOffered, Extended, LastCall, Overdue
from bot.mafia.model.options import Option
from bot.mafia.model.phases import LAST_CALL_SECONDS
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import phase_rules
from bot.mafia.model.state import Closure, Game
from bot.mafia.session.lobby import require_host, start
from bot.mafia.session.presence import depart

EXTENSION_SECONDS = 60
MAX_EXTENSIONS = 2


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
    if game.held_until is not None:
        yield game.held_until, Tick(phase.serial, Alarm.HOLD)
    if game.offer_at is not None:
        yield game.offer_at, Tick(phase.serial, Alarm.OFFER)
    if phase.deadline is not None and not phase.overdue:
        if game.dealt and not phase.reminded and phase_rules(game).last_call:
            yield phase.deadline - LAST_CALL_SECONDS, Tick(phase.serial, Alarm.REMINDER)
        yield phase.deadline, Tick(phase.serial, Alarm.DEADLINE)


def ring(change: Change, tick: Tick) -> None:
    game = change.game
    if not any(alarm == tick and moment <= change.now for moment, alarm in _alarms(game)):
        return
    match tick.alarm:
        case Alarm.LAPSE:
            close(change, Closure.LAPSED)
        case Alarm.AWAY:
            depart(change, member(game, tick.player), Departure.AWAY)
        case Alarm.COMPUTERS:
            game.think_at = None  # the caller has no `ComputerMoves` for them
        case Alarm.OFFER:
            game.offer_at, game.computers_offered = None, True
            change.emit(ComputersOffered())
        case Alarm.REMINDER:
            change.update_phase(reminded=True)
            change.emit(LastCall(yet_to_vote(game)))
        case Alarm.HOLD:
            game.held_until = None
            advance(change)
        case Alarm.DEADLINE:
            _deadline(change)
        case _:
            assert_never(tick.alarm)


def move_computers(change: Change, moves: ComputerMoves) -> None:
    game = change.game
    if game.think_at is None or (moves.serial, moves.look) != (game.phase.serial, game.looks):
        return
    game.think_at, game.looks = None, game.looks + 1
    for move in moves.acts:
        # A person may have changed the game while the computer players were thinking.
        with suppress(Refused):
            if isinstance(move, Say):
                say(change, move.statement)
            else:
                act(change, move.player, move.choice)
        if game.phase.serial != moves.serial:
            return
    if moves.look_again:
        change.wake_computers(moves.pause)


def _deadline(change: Change) -> None:
    if not change.game.dealt:
        start(change)
    elif change.game.rules[Option.AUTO_TIMEOUT]:
        expire(change)
    else:
        change.update_phase(overdue=True)
        change.emit(Overdue())


def _running_deadline(game: Game) -> float:
    if game.phase.deadline is None:
        raise Refused(Reason.NO_DEADLINE)
    return game.phase.deadline


def timeout(change: Change) -> None:
    left = _running_deadline(change.game) - change.now
    if left > 0:
        raise Refused(Reason.TIME_LEFT, number=math.ceil(left))
    expire(change)


def extend(change: Change, command: Extend) -> None:
    game = change.game
    require_host(game, command)
    deadline = max(_running_deadline(game), change.now) + EXTENSION_SECONDS
    if game.phase.extensions >= MAX_EXTENSIONS:
        raise Refused(Reason.NO_MORE_EXTENSIONS)
    _postpone(change, deadline)
    change.update_phase(extensions=game.phase.extensions + 1, overdue=False)
    change.emit(Extended(deadline))


def grace(change: Change, until: float) -> None:
    game, phase = change.game, change.game.phase
    game.lapses_at = max(game.lapses_at, until)
    for person in game.people:
        if person.away_until is not None and person.away_until < until:
            change.update(person.id, away_until=until)
    if phase.deadline is not None and phase.deadline < until and not phase.overdue:
        _postpone(change, until)


def shift(change: Change, seconds: float) -> None:
    def moved(moment: float | None) -> float | None:
        return None if moment is None else moment + seconds

    game = change.game
    game.opened_at += seconds
    game.lapses_at += seconds
    game.offer_at, game.think_at = moved(game.offer_at), moved(game.think_at)
    game.held_until = moved(game.held_until)
    change.update_phase(deadline=moved(game.phase.deadline), day_ends=moved(game.phase.day_ends))
    for player in game.players:
        change.update(player.id, away_until=moved(player.away_until))


def _postpone(change: Change, deadline: float) -> None:
    """The day's clock moves as far as the phase's, so that a trial that had time to finish still has."""
    phase = change.game.phase
    if phase.day_ends is not None:
        change.update_phase(day_ends=deadline + (phase.day_ends - _running_deadline(change.game)))
    change.update_phase(deadline=deadline)
