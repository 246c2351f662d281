"""The great transitions: into a phase, through dawn and dusk, and to the end."""

from collections.abc import Iterable
from dataclasses import replace

from bot.mafia.deaths import bury, retire_executioners
from bot.mafia.events import Closed, Dawn, DayEnd, Died, Dusk, Ended, Event, NightReported, PhaseBegan
from bot.mafia.jail import jail_news
from bot.mafia.knowledge import Count, Obituary
from bot.mafia.night import resolve_night
from bot.mafia.options import Mode, Voting
from bot.mafia.proof import make_proof
from bot.mafia.roles import Role, Side, Winner
from bot.mafia.state import Cause, Closure, Death, Ending, Game, Phase, PhaseKind
from bot.mafia.turn import Turn
from bot.mafia.views import obituary
from bot.mafia.winning import co_winners, decide, stalemate, winners

INTRO_SECONDS = 60
LAST_CALL_SECONDS = 60


def enter(turn: Turn, phase: Phase, *, opening: bool = False) -> None:
    game = turn.game
    if game.mode is Mode.TABLE:
        phase = replace(phase, deadline=None, day_ends=None)
    game.phase = replace(phase, serial=game.phase.serial + 1, overdue=False)
    game.answers, game.think_at, game.thoughts = {}, None, 0
    if opening:
        game.motions = ()
    if not game.over:
        turn.emit(PhaseBegan(game.phase, opening))
        turn.wake_computers()


def begin(turn: Turn) -> None:
    if turn.game.rules.intro:
        enter(turn, Phase(PhaseKind.INTRO, deadline=turn.now + INTRO_SECONDS), opening=True)
    else:
        nightfall(turn)


def nightfall(turn: Turn) -> None:
    game = turn.game
    for player in game.living:
        if player.silenced:
            turn.update(player.id, silenced=False)
    night = Phase(PhaseKind.NIGHT, game.phase.number + 1, deadline=turn.now + game.rules.night_time)
    enter(turn, night, opening=True)
    turn.emit(*jail_news(game, {}, set(game.warrants)))


def dawn(turn: Turn) -> None:
    game = turn.game
    record, secrets = resolve_night(turn)
    if game.mode is Mode.TABLE:
        turn.emit(NightReported(record))
    silenced = tuple(player.id for player in game.living if player.silenced)
    mafia = sum(player.spec.side is Side.MAFIA for player in game.living) if game.rules.show_mafia else None
    deaths = obituaries(game, record.deaths)
    turn.emit(Dawn(record.number, deaths, silenced, mafia))
    if settle(turn, deaths, secrets, whole_phase=True):
        return
    ends = turn.now + game.rules.day_time
    day = Phase(
        PhaseKind.VOTE, record.number, deadline=ends, reminded=game.rules.day_time <= LAST_CALL_SECONDS
    )
    if game.rules.voting is Voting.TRIAL:
        day = replace(day, kind=PhaseKind.NOMINATION, day_ends=ends)
    enter(turn, day, opening=True)


def dusk(turn: Turn, how: DayEnd, lynched: int | None = None, tally: tuple[Count, ...] = ()) -> None:
    game = turn.game
    deaths: tuple[Obituary, ...] = ()
    if lynched is not None:
        for player in game.players:
            if player.target == lynched or (player.id == lynched and player.role is Role.JESTER):
                turn.update(player.id, fulfilled=True)
        deaths = obituaries(game, bury(turn, {lynched: Cause.LYNCHED}), first=lynched)
    turn.emit(Dusk(game.phase.number, how, deaths, tally))
    if not settle(turn, deaths, retire_executioners(turn), whole_phase=True):
        nightfall(turn)


def obituaries(game: Game, deaths: Iterable[Death], first: int | None = None) -> tuple[Obituary, ...]:
    return tuple(obituary(game, death) for death in sorted(deaths, key=lambda death: death.player != first))


def settle(turn: Turn, deaths: Iterable[Obituary], secrets: Iterable[Event], *, whole_phase: bool) -> bool:
    """Ends the game if it is decided, and says so. Otherwise gives out the private news."""
    game = turn.game
    winner = decide([player.role for player in game.living], game.rules)
    if winner is None and whole_phase:
        winner = stalemate(game)
    if winner:
        _finish(turn, winner)
    else:
        turn.emit(*(Died(death.player, death) for death in deaths if not game[death.player].gone), *secrets)
    return game.over


def _finish(turn: Turn, winner: Winner) -> None:
    game = turn.game
    enter(turn, Phase(PhaseKind.ENDED, game.phase.number))
    game.ending = Ending(
        winner=winner,
        winners=winners(game, winner),
        co_winners=co_winners(game, winner),
        cast=game.players,
        nights=game.nights,
        seers=tuple(player.id for player in game.players if player.prediction is winner),
        proof=make_proof(game),
    )
    turn.emit(Ended(game.ending))


def close(turn: Turn, reason: Closure) -> None:
    game = turn.game
    enter(turn, Phase(PhaseKind.ENDED, game.phase.number))
    game.closure = reason
    turn.emit(Closed(reason, game.players if game.dealt else ()))
