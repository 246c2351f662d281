"""Whether someone is in a group, and one of its admins."""

from aiogram.methods import GetChatMember
from aiogram.types import ResultChatMemberUnion

from bot.telegram.api import Api


def is_present(member: ResultChatMemberUnion) -> bool:
    return member.status not in ("left", "kicked") and getattr(member, "is_member", True)


async def is_admin(api: Api, chat_id: int, user_id: int) -> bool:
    """False in a private chat, and if Telegram does not say. An anonymous admin has the group's own id."""
    if chat_id > 0 or user_id < 0:
        return chat_id == user_id < 0
    member = await api.attempt(GetChatMember(chat_id=chat_id, user_id=user_id))
    return member is not None and member.status in ("creator", "administrator")
