"""The end of a day, and the end of a game."""

from collections.abc import Iterable
from itertools import dropwhile

from bot.mafia.engine.deaths import LYNCHED, aftermath, bury
from bot.mafia.engine.knowledge import obituaries
from bot.mafia.engine.victory import co_winners, find_winner, take_census, winners
from bot.mafia.formats.proof import make_proof
from bot.mafia.model.change import Change
from bot.mafia.model.events import Closed, DayEnd, Died, Dusk, Ended, Event, VerdictReached
from bot.mafia.model.facts import Count, Obituary
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import AgendaItem, Closure, Ending, Game, Period, Phase


def end_day(
    change: Change,
    how: DayEnd,
    lynched: int | None = None,
    tally: tuple[Count, ...] = (),
    *,
    together: Iterable[int] = (),
) -> None:
    """Drops what was left of the day's agenda. The deaths may then put something new on it.

    Those who go `together` with the lynched player are lynched by the same vote.
    """
    game, phases = change.game, scenario_of(change.game).phase
    game.agenda = tuple(dropwhile(lambda item: phases[item.kind].period is Period.DAY, game.agenda))
    change.update_phase(day_ends=None)
    pause = scenario_of(game).before_lynch
    if lynched is not None and pause and game.phase.kind != pause.id and not pause.is_void(game, lynched):
        game.agenda = (AgendaItem(pause.id, lynched), *game.agenda)
        if tally:  # the dusk that would show it has to wait
            change.emit(VerdictReached(lynched, True, tally))
        return
    deaths = [] if lynched is None else bury(change, dict.fromkeys((lynched, *together), LYNCHED))
    told = obituaries(game, deaths, first=lynched)
    change.emit(Dusk(game.phase.number, how, told, tally))
    settle(change, told, aftermath(change, deaths), whole_phase=True)


def settle(
    change: Change, deaths: Iterable[Obituary], secrets: Iterable[Event], *, whole_phase: bool
) -> None:
    """Ends the game if it is decided, and otherwise gives out the private news."""
    game = change.game
    if winner := _winner(game, whole_phase):
        declare(change, winner)
    else:
        change.emit(*(Died(death.player, death) for death in deaths if not game[death.player].gone), *secrets)


def declare(change: Change, winner: str) -> None:
    """Ends the game with this winner."""
    game = change.game
    if undealt := scenario_of(game).undealt:
        undealt.fix_all(change)
    _stop(game)
    game.ending = Ending(
        winner=winner,
        winners=winners(game, winner),
        co_winners=co_winners(game, winner),
        cast=game.players,
        nights=game.nights,
        protocol=game.protocol,
        seers=tuple(player.id for player in game.players if player.prediction == winner),
        proof=make_proof(game),
    )
    change.emit(Ended(game.ending))


def close(change: Change, reason: Closure) -> None:
    game = change.game
    _stop(game)
    game.closure = reason
    change.emit(Closed(reason, game.players if game.dealt else ()))


def _winner(game: Game, whole_phase: bool) -> str | None:
    scenario = scenario_of(game)
    if _win_is_delayed(game):
        return None
    census = take_census(game, [role_of(game, player) for player in game.living])
    return find_winner(census) or (scenario.stalemate(census) if whole_phase else None)


def _win_is_delayed(game: Game) -> bool:
    """An interruption delays it while it runs, too, until it has made itself void."""
    phases, present = scenario_of(game).phase, AgendaItem(game.phase.kind, game.phase.subject)
    waiting = (present, *game.agenda) if phases[present.kind].interrupts else game.agenda
    return any(
        phases[item.kind].delays_win and not phases[item.kind].is_void(game, item.subject) for item in waiting
    )


def _stop(game: Game) -> None:
    game.phase = Phase(Period.ENDED.value, Period.ENDED, game.phase.number, game.phase.serial + 1)
    game.agenda, game.answers, game.held_until, game.think_at, game.looks = (), {}, None, None, 0
