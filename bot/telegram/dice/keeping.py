"""Keeps rolls in a Telegram message instead of a database.

The notation stands in the message's code spans. Each button is signed together with the chat and the
message's text, so it works there and nowhere else, and only until the text changes.
"""

import hmac
import re
from base64 import urlsafe_b64encode
from typing import NamedTuple

from aiogram.types import InlineKeyboardButton
from markupsafe import Markup

from bot.i18n import without_tags
from bot.store.keys import Keys
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.wording.text import user_text

_SIGNATURE_BYTES = 12
_LONGEST_NAME = 32
# Telegram tidies spaces and invisible marks, so the text comes back the same only without them.
_UNSTABLE = re.compile(r"[^\w!-~]")


class Kept(NamedTuple):
    """What a genuine press brings back."""

    origin: IncomingMessage
    """The button's message as if the presser had said it, so that answers go to its chat and topic."""
    payload: str
    notations: list[str]


def kept_notation(notation: str) -> Markup:
    return Markup("<code>{}</code>").format(notation)


def shown_name(name: str) -> Markup:
    """Short and without formatting, so that it fits above the longest of results."""
    return user_text(" ".join(name.split()), _LONGEST_NAME)


def signed_button(
    incoming: IncomingMessage, html: Markup, label: str, route: str, payload: str
) -> InlineKeyboardButton:
    """For the reply `html`. The route and payload may take 46 bytes together."""
    data = f"{route}:{payload}"
    signature = _signature(incoming.services.keys, incoming.message.chat.id, without_tags(html), data)
    return InlineKeyboardButton(text=label, callback_data=f"{data}:{signature}")


def read_press(press: Press) -> Kept | None:
    """Refuses, and tells the presser, unless the bot made this button for this message."""
    if message := press.message:
        text = message.text or ""
        data, _, signature = (press.query.data or "").rpartition(":")
        expected = _signature(press.services.keys, message.chat.id, text, data)
        if signature.isascii() and hmac.compare_digest(signature, expected):
            notations = [span.extract_from(text) for span in message.entities or () if span.type == "code"]
            origin = IncomingMessage(press.services, press.update_id, message, press.user)
            return Kept(origin, data.partition(":")[2], notations)
    press.answer(press.t.plain("bot.stale_button"))
    return None


def _signature(keys: Keys, chat_id: int, text: str, data: str) -> str:
    signed = keys.sign("dice button", chat_id, _UNSTABLE.sub("", text), data)
    return urlsafe_b64encode(signed[:_SIGNATURE_BYTES]).decode()
