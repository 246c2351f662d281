"""Asks Telegram about a user: their standing in a group, and whether the bot can write to them."""

import asyncio

from aiogram.methods import GetChatMember, SendChatAction
from aiogram.types import Message, ResultChatMemberUnion
from cachetools import TTLCache

from bot.telegram.admins import is_admin, is_present
from bot.telegram.comments import post_commented_on
from bot.telegram.failures import CallError, Failure
from bot.telegram.updates.incoming import Services

# A press must be answered within ten seconds.
_TYPING_PATIENCE = 6
# A chat's updates wait for its look-ups, so someone who asks again and again gets the last refusal.
_REFUSALS_LAST = 10
_REMEMBERED = 10_000


def may_delete(member: ResultChatMemberUnion) -> bool:
    return bool(getattr(member, "can_delete_messages", False))


class Probes:
    def __init__(self, services: Services) -> None:
        self._api = services.api
        self._refused: TTLCache[tuple[int, ...], None] = TTLCache(
            _REMEMBERED, _REFUSALS_LAST if services.throttled else 0, services.clock.monotonic
        )

    async def status_in(self, group_id: int, user_id: int) -> str | None:
        """None if the look-up failed."""
        member = await self._api.attempt(GetChatMember(chat_id=group_id, user_id=user_id))
        if member is None:
            return None
        return member.status if is_present(member) else "left"

    async def is_admin(self, group_id: int, user_id: int) -> bool:
        if (group_id, user_id) in self._refused:
            return False
        if await is_admin(self._api, group_id, user_id):
            return True
        self._refused[group_id, user_id] = None
        return False

    async def can_write_to(self, user_id: int) -> bool | None:
        """None if Telegram did not say. The probe shows no more than a moment of "typing"."""
        if (user_id,) in self._refused:
            return False
        try:
            async with asyncio.timeout(_TYPING_PATIENCE):
                await self._api.insist(SendChatAction(chat_id=user_id, action="typing"))
        except TimeoutError:
            return None
        except CallError as error:
            if error.failure is not Failure.CHAT_GONE:
                return None
            self._refused[user_id,] = None
            return False
        return True

    async def post_commented_on(self, message: Message | None) -> int | None:
        return await post_commented_on(self._api, message) if message else None
