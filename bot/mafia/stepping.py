"""The two ways into the rules: `new_game` and `step`."""

from collections.abc import Mapping
from copy import copy
from typing import assert_never

from bot.dice.chance import SEED_BYTES
from bot.mafia.engine.acting import act, moderate, unvote, wish
from bot.mafia.engine.ending import close
from bot.mafia.engine.offers import member
from bot.mafia.engine.rules import rules_for
from bot.mafia.engine.secret_votes import events_without_voters
from bot.mafia.engine.statements import note_votes, say
from bot.mafia.model.change import Change
from bot.mafia.model.commands import (
    Abort,
    Act,
    Away,
    Back,
    Command,
    ComputerMoves,
    Departure,
    Extend,
    Grace,
    Leave,
    LobbyCommand,
    ModeratorCommand,
    PlayCommand,
    Remove,
    Restart,
    Say,
    Shift,
    SystemCommand,
    Tick,
    Timeout,
    Touch,
    Unvote,
    Validate,
    Wish,
)
from bot.mafia.model.events import Event
from bot.mafia.model.options import OptionValue
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.state import Game, Lineup
from bot.mafia.model.ways import Mode
from bot.mafia.session.countdown import OFFER_SECONDS
from bot.mafia.session.idling import review_idling
from bot.mafia.session.lobby import run_lobby
from bot.mafia.session.presence import come_back, depart, go_away, restart, validate
from bot.mafia.session.timers import extend, grace, move_computers, ring, shift, timeout


def new_game(
    seed: bytes,
    mode: Mode,
    options: Mapping[str, OptionValue],
    now: float,
    lineup: Lineup | None = None,
    moderator: int | None = None,
) -> Game:
    """An empty lobby. For a rematch, pass the last game's options and line-up. A moderator is its host."""
    if len(seed) != SEED_BYTES:
        raise ValueError(f"a seed has {SEED_BYTES} bytes")
    rules = rules_for(mode, options)
    return Game(
        seed=seed.hex(),
        rules=rules,
        opened_at=now,
        lapses_at=now + rules.way.lapse_seconds,
        host=moderator,
        lineup=lineup or Lineup(),
        offer_at=now + OFFER_SECONDS if rules.way.starts_itself else None,
    )


def step(game: Game, command: Command, now: float) -> tuple[Game, list[Event]]:
    """The game after a command, and what happened. Raises `Refused`; never changes the game it is given."""
    if game.over:
        if isinstance(command, Tick | ComputerMoves | Grace | Shift | Touch | Back):
            return game, []
        raise Refused(Reason.GAME_OVER)
    change = Change(copy(game), now)
    if isinstance(command, SystemCommand):
        _run_system(change, command)
    else:
        change.game.lapses_at = max(game.lapses_at, now + game.rules.way.lapse_seconds)
        _run_input(change, command)
    note_votes(change, game.phase)
    review_idling(change, game)
    return change.game, events_without_voters(game, change.events)


def _run_system(change: Change, command: SystemCommand) -> None:
    match command:
        case Tick():
            ring(change, command)
        case ComputerMoves():
            move_computers(change, command)
        case Grace(until):
            grace(change, until)
        case Shift(seconds):
            shift(change, seconds)
        case Remove(player, reason):
            depart(change, member(change.game, player), reason)
        case Away(player):
            go_away(change, player)
        case Back(player):
            come_back(change, player)
        case Abort(closure):
            close(change, closure)
        case _:
            assert_never(command)


def _run_input(change: Change, command: LobbyCommand | ModeratorCommand | PlayCommand) -> None:
    if isinstance(command, LobbyCommand):
        run_lobby(change, command)
        return
    if not change.game.dealt and not isinstance(command, Leave | Validate | Restart | Touch | Extend):
        raise Refused(Reason.NOT_STARTED)
    match command:
        case Act(player, choice):
            act(change, player, choice)
            change.wake_computers()
        case Say(statement):
            say(change, statement)
            change.wake_computers()
        case Leave(player):
            depart(change, member(change.game, player), Departure.LEFT)
        case Unvote(player):
            unvote(change, player)
            change.wake_computers()
        case Wish(player):
            wish(change, player)
        case Timeout():
            timeout(change)
        case Extend():
            extend(change, command)
        case Validate():
            validate(change, command)
        case Restart():
            restart(change, command)
        case Touch():
            pass
        case _:
            moderate(change, command)
