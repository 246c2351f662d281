"""The work in hand during one step: a copy of the game, the time, and the events so far."""

import hmac
from dataclasses import dataclass, field, replace
from typing import Any

from bot.dice.chance import Draw, SeededDraw
from bot.mafia.events import Event
from bot.mafia.refusals import Reason, Refused
from bot.mafia.state import Game, Player, TieBreak

THINK_SECONDS = 3


def stream(game: Game, *purpose: str | int) -> Draw:
    """Chance for one purpose, apart from the main counter, which a proof must be able to replay."""
    label = ":".join(map(str, purpose)).encode()
    return SeededDraw(hmac.digest(bytes.fromhex(game.seed), label, "sha256"))


def member(game: Game, player: int | None) -> Player:
    """A player who is still with the game, alive or dead."""
    seated = game.find(player)
    if seated is None or seated.gone:
        raise Refused(Reason.NOT_PLAYING)
    return seated


def living_target(game: Game, target: int | None) -> Player:
    seated = game.find(target)
    if seated is None:
        raise Refused(Reason.NO_SUCH_PLAYER)
    if not seated.alive:
        raise Refused(Reason.TARGET_DEAD, player=target)
    return seated


@dataclass(slots=True)
class Turn:
    game: Game
    now: float
    events: list[Event] = field(default_factory=list)

    def emit(self, *events: Event) -> None:
        self.events.extend(events)

    def update(self, player: int, **changes: Any) -> None:
        self.game.players = tuple(
            replace(seated, **changes) if seated.id == player else seated for seated in self.game.players
        )

    def update_phase(self, **changes: Any) -> None:
        self.game.phase = replace(self.game.phase, **changes)

    def break_tie(self, candidates: list[int | None]) -> TieBreak:
        game = self.game
        draw = SeededDraw(bytes.fromhex(game.seed), game.draws)
        by_seat = [*(player.id for player in game.players), None]
        ordered = tuple(candidate for candidate in by_seat if candidate in candidates)
        tie = TieBreak(game.phase.number, not game.phase.is_day, ordered, draw(len(ordered)))
        game.draws = draw.counter
        game.ties += (tie,)
        return tie

    def wake_computers(self) -> None:
        if self.game.think_at is None and any(player.computer for player in self.game.living):
            self.game.think_at = self.now + THINK_SECONDS
