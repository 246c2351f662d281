"""Moving from phase to phase. A phase that finishes may push others; when none is left the cycle repeats."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from bot.mafia.engine.ending import end_day
from bot.mafia.engine.statuses import drop_expired
from bot.mafia.engine.tally import unanswered
from bot.mafia.model.change import Change
from bot.mafia.model.events import DayEnd, PhaseBegan
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.scenario import phase_rules, scenario_of
from bot.mafia.model.state import AgendaItem, Game, Period, Phase


def push(game: Game, *items: AgendaItem) -> None:
    """These come next, in this order."""
    game.agenda = (*items, *game.agenda)


def begin(change: Change) -> None:
    change.game.agenda = in_play(change.game, scenario_of(change.game).opening)
    move_on(change)


def advance(change: Change) -> None:
    """Moves on if the answers so far are enough. Where there is a moderator, only they do."""
    game = change.game
    if game.over:
        return
    rules = phase_rules(game)
    if rules.is_void(game, game.phase.subject) or _gives_way(game):
        move_on(change)
    elif not game.rules.way.moderated and game.held_until is None and rules.is_done(game):
        conclude(change)


def _gives_way(game: Game) -> bool:
    """If interruptions are waiting, puts the present phase back on the agenda behind them."""
    phases = scenario_of(game).phase
    urgent = tuple(takewhile(lambda item: phases[item.kind].interrupts, game.agenda))
    if not urgent or not game.phase.is_day or phase_rules(game).interrupts:
        return False
    game.agenda = (*urgent, AgendaItem(game.phase.kind, game.phase.subject), *game.agenda[len(urgent) :])
    return True


def conclude(change: Change) -> None:
    """Ends the phase with the answers there are."""
    phase_rules(change.game).finish(change)
    move_on(change)


def expire(change: Change) -> None:
    """The phase's time is up."""
    phase = change.game.phase
    if phase.subject is not None and phase.deadline == phase.day_ends:
        end_day(change, DayEnd.TRIAL_CUT_SHORT)
        move_on(change)
        return
    absent = unanswered(change.game)
    conclude(change)
    # Counted afterwards, as a vote missing from this phase still counts as one for nobody.
    for player in absent:
        if player.missed_on != phase.half:
            change.update(player.id, missed=player.missed + 1, missed_on=phase.half)


def move_on(change: Change) -> None:
    """To the next phase that can be played."""
    game, scenario = change.game, scenario_of(change.game)
    while not game.over:
        agenda = _interrupted(game, game.agenda or in_play(game, scenario.cycle))
        item, game.agenda = agenda[0], agenda[1:]
        rules, day_ends = scenario.phase[item.kind], game.phase.day_ends
        if rules.is_void(game, item.subject):
            continue
        if rules.period is Period.DAY and not rules.interrupts and day_ends and day_ends <= change.now:
            mid_trial = item.subject is not None and item.subject == game.phase.subject
            end_day(change, DayEnd.TRIAL_CUT_SHORT if mid_trial else DayEnd.TIME_UP)
            continue
        if not rules.forestall(change):
            _enter(change, rules, item.subject)
            return


def skip_night(change: Change) -> None:
    """The next day follows this one at once, with its own number."""
    game, cycle = change.game, scenario_of(change.game).cycle
    game.phase = Phase(Period.NIGHT.value, Period.NIGHT, game.phase.number + 1, game.phase.serial)
    game.agenda = in_play(game, (phase for phase in cycle if phase.period is Period.DAY))


def _interrupted(game: Game, agenda: tuple[AgendaItem, ...]) -> tuple[AgendaItem, ...]:
    """A vote that has begun is played out first."""
    scenario = scenario_of(game)
    coming, last = scenario.phase[agenda[0].kind], scenario.phase.get(game.phase.kind)
    if coming.period is Period.DAY and not (coming.before_vote or (last and last.before_vote)):
        return agenda
    return tuple(AgendaItem(each.id) for each in scenario.interruptions if each.takes_over(game)) or agenda


def in_play(game: Game, phases: Iterable[PhaseRules]) -> tuple[AgendaItem, ...]:
    return tuple(
        AgendaItem(phase.id)
        for phase in phases
        if phase.only_if is None or game.rules[phase.only_if[0]] == phase.only_if[1]
    )


def _enter(change: Change, rules: PhaseRules, subject: int | None) -> None:
    game, last = change.game, change.game.phase
    opening = rules.period is not last.period
    base = Phase(rules.id, rules.period, last.number + (rules.period is Period.NIGHT)) if opening else last
    game.phase = replace(base, kind=rules.id, serial=last.serial + 1, subject=subject, overdue=False)
    game.answers, game.held_until, game.think_at, game.looks = {}, None, None, 0
    if opening:
        game.motions = ()
        drop_expired(change)
    if rules.interrupts and game.phase.day_ends is not None:
        change.update_phase(day_ends=max(game.phase.day_ends, change.now + 1) + rules.seconds(game))
    rules.enter(change)
    if game.rules.way.timed:
        deadline = change.now + rules.seconds(game)
        change.update_phase(deadline=min(deadline, game.phase.day_ends or deadline))
    else:
        change.update_phase(deadline=None, day_ends=None)
    change.emit(PhaseBegan(game.phase, opening))
    change.wake_computers()
    rules.opened(change)
