"""What the store's tables have in common."""

from bot.store.keys import Keys
from bot.store.link import Link


class Table:
    def __init__(self, link: Link, keys: Keys) -> None:
        self._sql = link
        self._keys = keys
