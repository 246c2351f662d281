"""Telegram's limits for a token, kept in the database so that several workers together stay within them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.clock import Clock
from bot.store.database import Database, Transaction
from bot.store.errors import StoreError

_RECORD = "sent at"
_ALL_CHATS = 0
# Workers' clocks differ a little. A time further ahead than this was noted before a clock was set back.
_SKEW = 2


class Limit(NamedTuple):
    """At most so many messages in any so many seconds."""

    messages: int
    seconds: float

    def wait(self, sent: Sequence[float], now: float) -> float:
        return sent[-self.messages] + self.seconds - now if len(sent) >= self.messages else 0


class SharedLimits:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._line = asyncio.Lock()

    async def wait_turn(self, chat_id: int, overall: Limit, in_chat: Sequence[Limit]) -> None:
        """Without the database it returns at once, so that dice go on under this worker's own pacing."""
        take = partial(self._take, chat_id, overall, in_chat)
        with suppress(StoreError):
            while not self._database.is_away:
                # Chats wait in line for the token's limit, and step out of it to wait for their own.
                async with self._line:
                    for_all, for_chat = await self._database.transact(take)
                    await self._sleep(for_all)
                if max(for_all, for_chat) <= 0:
                    return
                await self._sleep(for_chat - max(for_all, 0))

    async def _sleep(self, seconds: float) -> None:
        if seconds > 0:
            await self._clock.sleep(seconds)

    def _take(
        self, chat_id: int, overall: Limit, in_chat: Sequence[Limit], tx: Transaction
    ) -> tuple[float, float]:
        """How long all chats must wait, and how long this one. If neither must, the message is counted."""
        tx.records.lock(_RECORD)
        now = self._clock.now()
        everywhere, here = (_sent(tx, name, now) for name in (_ALL_CHATS, chat_id))
        waits = overall.wait(everywhere, now), max(limit.wait(here, now) for limit in in_chat)
        if max(waits) <= 0:
            _note(tx, _ALL_CHATS, [*everywhere, now], overall.seconds)
            _note(tx, chat_id, [*here, now], max(limit.seconds for limit in in_chat))
        return waits


def _sent(tx: Transaction, name: int, now: float) -> list[float]:
    return sorted(moment for moment in tx.records.get(_RECORD, name, now=now) or () if moment < now + _SKEW)


def _note(tx: Transaction, name: int, sent: list[float], seconds: float) -> None:
    now = sent[-1]
    tx.records.put(
        _RECORD, name, value=[each for each in sent if each > now - seconds], expires_at=now + seconds
    )
