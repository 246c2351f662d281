"""The language that a group's admins have saved, remembered so that a roll seldom needs the database."""

import asyncio
import math
from dataclasses import dataclass

import structlog
from cachetools import LRUCache

from bot.clock import Clock
from bot.hosting.preferences import load_language
from bot.i18n import Translator, translator
from bot.store.database import Database
from bot.store.errors import StoreError

# A change made here shows at once. One made by another worker shows within this time.
_FRESH_SECONDS = 60
_PATIENCE_SECONDS = 0.3
_MOST_CHATS = 20_000

log = structlog.get_logger()


@dataclass(slots=True)
class _Known:
    language: str | None = None
    fresh_until: float = -math.inf
    loading: asyncio.Task[None] | None = None


class ChatLanguages:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._chats: LRUCache[int, _Known] = LRUCache(_MOST_CHATS)

    async def saved(self, chat_id: int) -> str | None:
        """None in a private chat. While the database is slow or away, whatever was known last."""
        if chat_id > 0:
            return None
        known = self._chats.setdefault(chat_id, _Known())
        if known.fresh_until <= self._clock.monotonic() and (known.loading is None or known.loading.done()):
            known.fresh_until = self._clock.monotonic() + _FRESH_SECONDS
            known.loading = asyncio.create_task(self._load(chat_id, known))
            await asyncio.wait([known.loading], timeout=_PATIENCE_SECONDS)
        return known.language

    async def for_results(self, chat_id: int) -> Translator:
        """English unless one is saved, since the sender's own language says little about the chat."""
        return translator(await self.saved(chat_id))

    def forget(self, chat_id: int) -> None:
        """Call it after changing a group's options."""
        self._chats.pop(chat_id, None)

    async def _load(self, chat_id: int, known: _Known) -> None:
        try:
            known.language = await self._database.briefly(lambda tx: load_language(tx, chat_id))
        except StoreError as error:
            log.warning("language not read", error=error)
