"""Keeps a game's clocks running when the machine's clock is set back."""

from dataclasses import replace

from bot.hosting.room import Room
from bot.mafia.state import Game

# More than the clocks of two workers may differ by.
SMALLEST_STEP = 10


def follow_clock(room: Room, now: float) -> None:
    """If the room was saved in what is now the future, moves its times back as if it had just been saved."""
    seconds = now - room.saved_at
    if seconds < -SMALLEST_STEP:
        room.game = _shifted(room.game, seconds)
        room.graced_until += seconds
        if room.table:
            room.table.locked_until += seconds


def _shifted(game: Game, seconds: float) -> Game:
    def moved(moment: float | None) -> float | None:
        return moment and moment + seconds

    return replace(
        game,
        opened_at=game.opened_at + seconds,
        lapses_at=game.lapses_at + seconds,
        think_at=moved(game.think_at),
        offer_at=moved(game.offer_at),
        phase=replace(game.phase, deadline=moved(game.phase.deadline), day_ends=moved(game.phase.day_ends)),
        players=tuple(replace(player, away_until=moved(player.away_until)) for player in game.players),
    )
