"""What all chats share."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Generic, TypeVar

from bot.clock import Clock
from bot.sandbox.updates import UpdateFeed
from bot.sandbox.users import User

ChatT = TypeVar("ChatT")


class Server(Generic[ChatT]):
    people: Mapping[int, User]
    usernames: Mapping[str, User]

    def __init__(self, clock: Clock, bot_id: int, bot_username: str, history: int) -> None:
        self.clock = clock
        self.bot_username = bot_username
        self.bot = User(bot_id, "Dicedon", bot_username, is_bot=True)
        self.history = history
        self.updates = UpdateFeed(clock)
        self.chats: dict[int, ChatT] = {}
        self.watchers: set[Callable[[], None]] = set()
        """Called after each change that a person could see."""
        self._serials = count(1)

    def next_serial(self) -> int:
        return next(self._serials)

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()
