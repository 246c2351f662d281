"""The work in hand during one step: a copy of the game, the time, and the events so far."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from bot.mafia.model.events import Event
from bot.mafia.model.state import Game

THINK_SECONDS = 3


@dataclass(slots=True)
class Change:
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

    def wake_computers(self, pause: float = 0) -> None:
        game = self.game
        if game.think_at is None and not game.over and any(player.automatic for player in game.active):
            game.think_at = self.now + THINK_SECONDS + pause
