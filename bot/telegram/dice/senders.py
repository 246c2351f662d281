"""Whom a button is for."""

from aiogram.types import Message

from bot.telegram.admins import is_admin
from bot.telegram.updates.incoming import Press


def sender_of(message: Message) -> int | None:
    """A person's id, or the group's own for an anonymous admin. None for a bot or a channel."""
    if message.sender_chat:
        return message.chat.id if message.sender_chat.id == message.chat.id else None
    user = message.from_user
    return user.id if user and not user.is_bot else None


async def is_pressed_by(press: Press, sender: int) -> bool:
    # Telegram does not say which admin wrote anonymously, so their buttons are open to them all.
    return (
        press.user.id == sender if sender > 0 else await is_admin(press.services.api, sender, press.user.id)
    )
