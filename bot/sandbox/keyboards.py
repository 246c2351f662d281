"""Inline keyboards and their limits."""

import re
from dataclasses import dataclass

from bot.sandbox.errors import ApiError, Json, present
from bot.sandbox.markup import is_good_link
from bot.sandbox.params import Params

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_KEYBOARD_BYTES = 10_000
MAX_DATA_BYTES = 64
START_PARAMETER = re.compile(r"[A-Za-z0-9_-]{1,64}")
_BYTES_PER_BUTTON = 12
_STYLES = ("", "danger", "success", "primary")
_ACTIONS = (
    "url",
    "callback_data",
    "switch_inline_query",
    "switch_inline_query_current_chat",
    "copy_text",
    "disabled",
)


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    """The Bot API field that says what it does, such as `callback_data`."""
    value: str | Json
    style: str | None = None

    @property
    def data(self) -> str | None:
        return str(self.value) if self.action == "callback_data" else None

    @property
    def url(self) -> str | None:
        return str(self.value) if self.action == "url" else None

    def to_json(self) -> Json:
        return {"text": self.label, self.action: self.value} | present(style=self.style)


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Params) -> Keyboard:
    if markup and "inline_keyboard" not in markup:
        raise ApiError(400, "inline keyboard expected")
    rows = (Params(row=row).objects("row") for row in markup.array("inline_keyboard"))
    keyboard = tuple(tuple(map(_parse_button, row)) for row in rows if row)
    sizes = [_BYTES_PER_BUTTON + len(f"{key.label}{key.value}".encode()) for row in keyboard for key in row]
    # Telegram may cut a row or a keyboard short instead. A refusal keeps that from passing unnoticed.
    too_many = len(sizes) > MAX_BUTTONS or any(len(row) > MAX_ROW for row in keyboard)
    if too_many or sum(sizes) > MAX_KEYBOARD_BYTES:
        raise ApiError(400, "reply markup is too long")
    return keyboard


def keyboard_json(keyboard: Keyboard) -> list[list[Json]]:
    return [[button.to_json() for button in row] for row in keyboard]


def start_parameter(url: str, bot_username: str) -> str | None:
    """What a deep link passes to `/start`; none if the address is not a valid one to this bot."""
    pattern = rf"(?:https?://)?t\.me/{re.escape(bot_username)}\?start=({START_PARAMETER.pattern})"
    link = re.fullmatch(pattern, url, re.IGNORECASE)
    return link[1] if link else None


def _parse_button(fields: Params) -> Button:
    if not fields.text("text"):
        raise _refusal('Field "text" must be non-empty')
    if fields.text("style") not in _STYLES:
        raise _refusal("Invalid button style specified")
    action = next((name for name in _ACTIONS if fields.get(name) is not None), None)
    if action is None or (action in ("url", "callback_data") and not fields[action]):
        raise _refusal("Text buttons are unallowed in the inline keyboard")
    button = Button(fields.text("text"), action, fields[action], fields.get("style"))
    if button.data and len(button.data.encode()) > MAX_DATA_BYTES:
        raise ApiError(400, "BUTTON_DATA_INVALID")
    if button.url and not is_good_link(button.url):
        raise ApiError(400, "BUTTON_URL_INVALID")
    return button


def _refusal(reason: str) -> ApiError:
    return ApiError(400, f"can't parse inline keyboard button: {reason}")
