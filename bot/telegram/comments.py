"""Tells a channel's comments from any other chain of replies, which has a thread's id too."""

from aiogram.methods import GetChat
from aiogram.types import Message

from bot.telegram.api import Api
from bot.telegram.updates.incoming import thread_of


async def post_commented_on(api: Api, message: Message) -> int | None:
    if (thread := thread_of(message)) is None:
        return None
    if message.reply_to_message and message.reply_to_message.message_id == thread:
        return thread if message.reply_to_message.is_automatic_forward else None
    group = await api.attempt(GetChat(chat_id=message.chat.id))
    return thread if group and group.linked_chat_id else None
