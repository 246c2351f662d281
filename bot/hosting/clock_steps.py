"""Keeps a game's clocks running when the machine's clock is set back."""

from bot.hosting.room import Room
from bot.mafia import Shift, step

# More than the clocks of two workers may differ by.
SMALLEST_STEP = 10


def follow_clock(room: Room, now: float) -> None:
    """If the room was saved in what is now the future, moves its times back as if it had just been saved."""
    seconds = now - room.saved_at
    if seconds < -SMALLEST_STEP:
        room.game = step(room.game, Shift(seconds), now)[0]
        room.graced_until += seconds
        if room.table:
            room.table.shift(seconds)
