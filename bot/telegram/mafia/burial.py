"""Notices when a group's talk has pushed its lobby off the screen."""

from cachetools import TTLCache

from bot.clock import Clock
from bot.hosting.room import Room

MAX_REPOSTS = 2
_MESSAGES = 10
# A lively group writes that many in moments, and would spend both reposts at once.
_LEAST_SECONDS = 20
_REMEMBERED, _REMEMBERED_SECONDS = 10_000, 1800


class BuriedLobbies:
    """The count is a worker's own: losing it only makes a repost late."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._talk: TTLCache[tuple[str, int], tuple[int, float]] = TTLCache(
            _REMEMBERED, _REMEMBERED_SECONDS, clock.monotonic
        )

    def count_message(self, room: Room) -> bool:
        """True if the lobby should now be posted anew."""
        if not room.in_lobby or room.reposts >= MAX_REPOSTS:
            return False
        posting, now = (room.public.commitment, room.postings), self._clock.monotonic()
        messages, since = self._talk.get(posting, (0, now))
        self._talk[posting] = messages + 1, since
        return messages + 1 >= _MESSAGES and now >= since + _LEAST_SECONDS
