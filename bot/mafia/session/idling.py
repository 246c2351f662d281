"""What becomes of a person who keeps missing the day's vote. Everyone sees it, so nights do not count."""

from bot.mafia.engine.ending import close
from bot.mafia.engine.tally import is_vote, unanswered
from bot.mafia.model.abilities import Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.commands import Departure
from bot.mafia.model.events import Announced, Chose, Notice, Notified
from bot.mafia.model.options import Idle, Option
from bot.mafia.model.scenario import phase_rules, scenario_of
from bot.mafia.model.state import Closure, Game
from bot.mafia.session.presence import depart


def review_idling(change: Change, before: Game) -> None:
    """Runs after each step."""
    game = change.game
    if game.over or not before.phase.is_day or game.rules.way.moderated:
        return
    _note_voters(change, before.phase.number)
    if game.phase.serial != before.phase.serial:
        _note_absences(change, before)
        if game.phase.is_night and game.rules[Option.IDLE] != Idle.WAIT:
            _deal_with_absent(change, before.phase.number)


def _note_voters(change: Change, day: int) -> None:
    game = change.game
    for event in change.events:
        if isinstance(event, Chose) and event.player > 0 and game.counted_on.get(event.player) != day:
            is_ballot = scenario_of(game).ability[event.choice.ability].when is When.BALLOT
            if is_ballot:
                _count(change, event.player, day, days_missed=0)


def _note_absences(change: Change, before: Game) -> None:
    """A vote that a majority can cut short counts, if it does, only against those who have missed one."""
    phase = before.phase
    if not is_vote(before):
        return
    asks_everyone = all(each.purpose is not Purpose.SKIP for each in phase_rules(before).abilities)
    ran_its_course = asks_everyone or (phase.deadline is not None and phase.deadline <= change.now)
    for absent in unanswered(before):
        player = change.game[absent.id]
        is_counted = change.game.counted_on.get(player.id) == phase.number
        if not (player.automatic or is_counted) and (ran_its_course or player.days_missed):
            _count(change, player.id, phase.number, player.days_missed + 1)


def _count(change: Change, player: int, day: int, days_missed: int) -> None:
    change.game.counted_on = change.game.counted_on | {player: day}
    change.update(player, days_missed=days_missed)


def _deal_with_absent(change: Change, day: int) -> None:
    game = change.game
    if all(player.absent for player in game.living):
        close(change, Closure.ABANDONED)
    for player in game.living:
        is_due = not player.automatic and game.counted_on.get(player.id) == day
        if game.over or not (is_due and game[player.id].alive):
            continue
        if player.absent and game.rules[Option.IDLE] == Idle.REMOVE:
            depart(change, player, Departure.IDLE)
        elif player.absent:
            change.update(player.id, stand_in=True, missed=0)
            change.emit(Announced("stand_in", player.id))
            change.wake_computers()
        elif player.days_missed:
            change.emit(Notified(player.id, Notice("missed_vote")))
