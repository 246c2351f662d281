"""Keeps rolls in a Telegram message instead of a database.

The notation stands in the message's code spans. Each button is signed together with the chat and the
message's text, so it works there and nowhere else, and only until the text changes.
"""

import hmac
import re
from base64 import urlsafe_b64encode
from typing import NamedTuple

from aiogram.methods import EditMessageText
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, Message, MessageEntity
from markupsafe import Markup

from bot.i18n import without_tags
from bot.store.keys import Keys
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.wording.direction import notation_code, without_marks
from bot.wording.rows import read_back

_SIGNATURE_BYTES = 12
# Telegram tidies spaces and invisible marks, so the text comes back the same only without them.
_UNSTABLE = re.compile(r"[^\w!-~]")


class Kept(NamedTuple):
    """What a genuine press brings back."""

    origin: IncomingMessage
    """The button's message as if the presser had said it, so that answers go to its chat and topic."""
    payload: str
    notations: list[str]


def kept_notation(notation: str, *, fence: bool = False) -> Markup:
    """As `read_press` finds it again."""
    return notation_code(notation, fence=fence)


def signed_button(
    incoming: IncomingMessage, html: Markup, label: str, route: str, payload: str
) -> InlineKeyboardButton:
    """For the reply `html`. The route and payload may take 46 bytes together."""
    data = f"{route}:{payload}"
    signature = _signature(incoming.services.keys, incoming.message.chat.id, without_tags(html), data)
    return InlineKeyboardButton(text=label, callback_data=f"{data}:{signature}")


def read_press(press: Press) -> Kept | None:
    """Refuses, and tells the presser, unless the bot made this button for this message."""
    message = press.message
    payload = read_kept(press.services.keys, message, press.query.data or "") if message else None
    if message is None or payload is None:
        press.answer(press.t.plain("bot.stale_button"))
        return None
    origin = press.as_said(message)
    return Kept(origin, payload, [notation for _, notation in texts_before_notations(message)])


def read_kept(keys: Keys, message: Message, signed_data: str) -> str | None:
    """The payload of a button's data, if the bot made that button for this message."""
    data, _, signature = signed_data.rpartition(":")
    expected = _signature(keys, message.chat.id, message.text or "", data)
    return (
        data.partition(":")[2] if signature.isascii() and hmac.compare_digest(signature, expected) else None
    )


def texts_before_notations(message: Message) -> list[tuple[str, str]]:
    """What stands before each code span on its line, and the span."""
    text = message.text or ""
    spans = [entity for entity in message.entities or () if entity.type == "code"]
    return [
        (
            read_back(_before(span, text).rpartition("\n")[2]),
            without_marks(span.extract_from(text)),
        )
        for span in spans
    ]


def replace_keyboard(origin: IncomingMessage, keyboard: InlineKeyboardMarkup | None) -> None:
    message = origin.message
    origin.post(
        EditMessageText(
            chat_id=message.chat.id,
            message_id=message.message_id,
            text=message.html_text,
            reply_markup=keyboard,
        )
    )


def _before(entity: MessageEntity, text: str) -> str:
    """Telegram counts in UTF-16."""
    return MessageEntity(type="code", offset=0, length=entity.offset).extract_from(text)


def _signature(keys: Keys, chat_id: int, text: str, data: str) -> str:
    signed = keys.sign("dice button", chat_id, _UNSTABLE.sub("", text), data)
    return urlsafe_b64encode(signed[:_SIGNATURE_BYTES]).decode()
