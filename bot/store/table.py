"""What the store's tables have in common."""

from bot.store.errors import DamagedRowError
from bot.store.keys import Keys
from bot.store.link import Link


class Table:
    def __init__(self, link: Link, keys: Keys) -> None:
        self._sql = link
        self._keys = keys

    def _readable(self, sealed: bytes, owner: bytes) -> bytes:
        """Empty if it is damaged."""
        try:
            return self._keys.unseal(sealed, owner)
        except DamagedRowError:
            return b""
