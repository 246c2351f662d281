"""Turns one raw update into aiogram's model, at a cost that the event loop can bear."""

import asyncio
from typing import Any

import msgspec
import structlog
from aiogram.types import Update

log = structlog.get_logger()

# In bytes of JSON. An everyday update has one or two thousand.
_LARGEST_ON_THE_LOOP = 10_000


async def read_update(raw: Any) -> Update | None:
    try:
        trimmed = _with_pressed_button_alone(raw)
        if len(msgspec.json.encode(trimmed)) > _LARGEST_ON_THE_LOOP:
            return await asyncio.to_thread(Update.model_validate, trimmed)
        return Update.model_validate(trimmed)
    except Exception as error:  # aiogram's own validators raise more than pydantic's errors
        log.warning("unreadable update", error=error)
    # A press can do without its message, and one on an ephemeral message may come with no chat.
    match raw:
        case {"callback_query": {"message": _, **press}}:
            return await read_update(raw | {"callback_query": press})
    return None


def _with_pressed_button_alone(raw: Any) -> Any:
    """A press brings its whole keyboard back, and each button would become a model.

    The rows stay as plain data, for `Press.whole_keyboard`.
    """
    match raw:
        case {"callback_query": {"message": {"reply_markup": {"inline_keyboard": rows}} as message} as press}:
            pressed = [
                button for row in rows for button in row if button.get("callback_data") == press.get("data")
            ]
            message = message | {"reply_markup": {"inline_keyboard": [pressed[:1]], "all_rows": rows}}
            return raw | {"callback_query": press | {"message": message}}
    return raw
