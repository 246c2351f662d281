"""Stored messages as calls of the Bot API."""

from typing import Any

from aiogram.methods import (
    DeleteEphemeralMessage,
    DeleteMessage,
    EditEphemeralMessageText,
    EditMessageCaption,
    EditMessageText,
    SendMessage,
    SendPhoto,
    SendVoice,
)
from aiogram.types import InlineKeyboardMarkup, InputFile, ReplyParameters

from bot.hosting.messages import Keyboard, OutgoingMessage

_BUTTON_FIELDS = ("text", "callback_data", "url", "style")
# A copy of this costs a tenth of a new one.
_REPLY = ReplyParameters(message_id=0, allow_sending_without_reply=True)


def reply_markup(keyboard: Keyboard | None) -> InlineKeyboardMarkup | None:
    if not keyboard:
        return None
    # Plain JSON inside: a model for each button would cost more than the rest of the message.
    rows: Any = [
        [{name: value for name, value in zip(_BUTTON_FIELDS, button, strict=True) if value} for button in row]
        for row in keyboard
    ]
    return InlineKeyboardMarkup.model_construct(inline_keyboard=rows)


def reply_to(message_id: int | None) -> ReplyParameters | None:
    return _REPLY.model_copy(update={"message_id": message_id}) if message_id else None


def deletion_of(outgoing: OutgoingMessage, message_id: int) -> DeleteMessage | DeleteEphemeralMessage:
    if place := outgoing.ephemeral:
        return DeleteEphemeralMessage(
            chat_id=place.group_id, receiver_user_id=outgoing.chat_id, ephemeral_message_id=place.message_id
        )
    return DeleteMessage(chat_id=outgoing.chat_id, message_id=message_id)


def with_photo(outgoing: OutgoingMessage, photo: InputFile | str) -> SendPhoto:
    return SendPhoto(
        chat_id=outgoing.chat_id,
        message_thread_id=outgoing.topic,
        reply_parameters=reply_to(outgoing.comments_on),
        photo=photo,
        caption=outgoing.html,
        reply_markup=reply_markup(outgoing.keyboard),
    )


def method_for(
    outgoing: OutgoingMessage, message_id: int | None
) -> SendMessage | SendVoice | EditMessageCaption | EditMessageText | EditEphemeralMessageText:
    """With the id of the message that it was sent as before, an edit."""
    chat_id, html, keyboard = outgoing.chat_id, outgoing.html, reply_markup(outgoing.keyboard)
    if outgoing.ephemeral:
        return EditEphemeralMessageText(
            chat_id=outgoing.ephemeral.group_id,
            receiver_user_id=chat_id,
            ephemeral_message_id=outgoing.ephemeral.message_id,
            text=html,
            reply_markup=keyboard,
        )
    if message_id and outgoing.picture:
        return EditMessageCaption(chat_id=chat_id, message_id=message_id, caption=html, reply_markup=keyboard)
    if message_id:
        return EditMessageText(chat_id=chat_id, message_id=message_id, text=html, reply_markup=keyboard)
    if outgoing.voice:
        return SendVoice(chat_id=chat_id, voice=outgoing.voice, caption=html)
    return SendMessage(
        chat_id=chat_id,
        message_thread_id=outgoing.topic,
        reply_parameters=reply_to(outgoing.comments_on),
        text=html,
        reply_markup=keyboard,
    )
