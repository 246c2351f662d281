"""The two doors into the rules: `new_game` and `step`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from bot.dice.chance import SEED_BYTES
from bot.mafia.acting import act, wish
from bot.mafia.commands import (
    Abort,
    Act,
    Away,
    Back,
    Command,
    Departure,
    Extend,
    Grace,
    Leave,
    LobbyCommand,
    ModeratorCommand,
    PlayCommand,
    Remove,
    Restart,
    SystemCommand,
    Tick,
    Timeout,
    Touch,
    Validate,
    Wish,
)
from bot.mafia.events import Event
from bot.mafia.flow import close
from bot.mafia.lobby import OFFER_SECONDS, run_lobby
from bot.mafia.options import Mode, OptionValue, parse_option, rules_for
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roster import come_back, depart, go_away, restart, validate
from bot.mafia.schedule import extend, grace, lapse_seconds, ring, timeout
from bot.mafia.state import Game, Lineup
from bot.mafia.table import moderate
from bot.mafia.turn import Turn, member


def new_game(
    seed: bytes, mode: Mode, options: Mapping[str, OptionValue], now: float, lineup: Lineup | None = None
) -> Game:
    """An empty lobby. For a rematch, pass the last game's `options` and `lineup`."""
    if len(seed) != SEED_BYTES:
        raise ValueError(f"a seed has {SEED_BYTES} bytes")
    parsed = (parse_option(name, value) for name, value in options.items())
    overrides = {option.value: value for option, value in parsed}
    return Game(
        seed=seed.hex(),
        mode=mode,
        options=overrides,
        rules=rules_for(mode, overrides),
        opened_at=now,
        lapses_at=now + lapse_seconds(mode),
        lineup=lineup or Lineup(),
        offer_at=now + OFFER_SECONDS if mode is Mode.PUBLIC else None,
    )


def step(game: Game, command: Command, now: float) -> tuple[Game, list[Event]]:
    """The game after a command, and what happened. Raises `Refused`; never changes the game it is given."""
    if game.over:
        if isinstance(command, Tick | Grace | Touch | Back):
            return game, []
        raise Refused(Reason.GAME_OVER)
    turn = Turn(replace(game), now)
    if isinstance(command, SystemCommand):
        _run_system(turn, command)
    else:
        turn.game.lapses_at = max(game.lapses_at, now + lapse_seconds(game.mode))
        _run_input(turn, command)
    return turn.game, turn.events


def _run_system(turn: Turn, command: SystemCommand) -> None:
    match command:
        case Tick():
            ring(turn, command)
        case Grace(until):
            grace(turn, until)
        case Remove(player, reason):
            depart(turn, member(turn.game, player), reason)
        case Away(player):
            go_away(turn, player)
        case Back(player):
            come_back(turn, player)
        case Abort(closure):
            close(turn, closure)
        case _:
            assert_never(command)


def _run_input(turn: Turn, command: LobbyCommand | ModeratorCommand | PlayCommand) -> None:
    if isinstance(command, LobbyCommand):
        run_lobby(turn, command)
        return
    if not turn.game.dealt and not isinstance(command, Leave | Validate | Restart | Touch):
        raise Refused(Reason.NOT_STARTED)
    match command:
        case Act(player, choice):
            act(turn, player, choice)
            if not turn.game.over:
                turn.wake_computers()
        case Leave(player):
            depart(turn, member(turn.game, player), Departure.LEFT)
        case Wish(player):
            wish(turn, player)
        case Timeout():
            timeout(turn)
        case Extend():
            extend(turn, command)
        case Validate():
            validate(turn, command)
        case Restart():
            restart(turn, command)
        case Touch():
            pass
        case _:
            moderate(turn, command)
