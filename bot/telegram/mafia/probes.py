"""What Telegram says of a user: their standing in a group, and whether the bot can write to them."""

from aiogram.methods import GetChatMember, SendChatAction
from aiogram.types import ResultChatMemberUnion

from bot.telegram.api import LOOKUP_TIMEOUT, Api, CallError, Failure


def is_present(member: ResultChatMemberUnion) -> bool:
    return member.status not in ("left", "kicked") and getattr(member, "is_member", True)


def may_delete(member: ResultChatMemberUnion) -> bool:
    return bool(getattr(member, "can_delete_messages", False))


async def status_in(api: Api, group_id: int, user_id: int) -> str | None:
    """None if the look-up failed."""
    member = await api.attempt(GetChatMember(chat_id=group_id, user_id=user_id))
    if member is None:
        return None
    return member.status if is_present(member) else "left"


async def is_unreachable(api: Api, user_id: int) -> bool:
    """True only when Telegram says so. The probe shows no more than a moment of "typing"."""
    try:
        await api.call(SendChatAction(chat_id=user_id, action="typing"), LOOKUP_TIMEOUT)
    except CallError as error:
        return error.failure is Failure.CHAT_GONE
    return False
