"""A panel as its message holds it: the names and rolls in the text, and the rest in the buttons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, Message
from markupsafe import Markup

from bot.dice.limits import MAX_NAME
from bot.dice.panel import Button, with_advantage
from bot.i18n import DEFAULT_LANGUAGE, translator
from bot.telegram.dice.keeping import kept_notation, signed_button, texts_before_notations
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.rows import mostly_right_to_left, rows, shown_name, title_in, title_rows
from bot.wording.text import cut

ROUTE = "p"
TOGGLES = {"adv": "fight.panel.advantage", "dis": "fight.panel.disadvantage"}
_BULLET = "🎲 "
# What a phone shows of a row of buttons without cutting their labels.
_ROW_CHARACTERS = 30
_MOST_IN_ROW = 3


@dataclass(frozen=True)
class Sheet:
    buttons: Sequence[Button]
    title: str | None = None
    advantage: str = ""
    """`adv`, `dis` or nothing."""
    maker: int = 0
    """Zero on a panel from before they named theirs."""
    language: str = DEFAULT_LANGUAGE

    @classmethod
    def read(cls, message: Message, payload: str) -> Self:
        """`payload` is any of its buttons'. It is `target:advantage:maker:language`, or once was `target`."""
        buttons = [
            Button(before.removeprefix(_BULLET).removesuffix(": ") or notation, notation)
            for before, notation in texts_before_notations(message)
        ]
        if ":" not in payload:
            return cls(buttons)
        _, advantage, maker, language = payload.split(":")
        return cls(buttons, title_in(message.text or ""), advantage, int(maker), language)

    def html(self) -> Markup:
        right_to_left = mostly_right_to_left(button.name for button in self.buttons)
        lines = (_line(button, right_to_left) for button in self.buttons)
        return rows([*title_rows(self.title), *lines], right_to_left=right_to_left)

    def keyboard(self, incoming: IncomingMessage, html: Markup) -> InlineKeyboardMarkup:
        def key(label: str, target: int | str) -> InlineKeyboardButton:
            payload = f"{target}:{self.advantage}:{self.maker}:{self.language}"
            return signed_button(incoming, html, label, ROUTE, payload)

        keys = list(_in_rows([key(label(button.name), index) for index, button in enumerate(self.buttons)]))
        if any(with_advantage(notation, "adv") != notation for _, notation in self.buttons):
            t = translator(self.language)
            marks = {word: "✅" if word == self.advantage else "▫️" for word in TOGGLES}
            keys.append([key(f"{marks[word]} {t.plain(name)}", word) for word, name in TOGGLES.items()])
        return InlineKeyboardMarkup(inline_keyboard=keys)


def label(name: str) -> str:
    return cut(name, MAX_NAME)


def as_shown(button: Button) -> Button:
    """As `Sheet.read` will find it, so that a long name still replaces its namesake."""
    return button if button.name == button.notation else button._replace(name=label(button.name))


def _line(button: Button, right_to_left: bool) -> Markup:
    name = "" if button.name == button.notation else shown_name(button.name) + ": "
    return Markup("{}{}{}").format(_BULLET, name, kept_notation(button.notation, fence=right_to_left))


def _in_rows(keys: list[InlineKeyboardButton]) -> Iterator[list[InlineKeyboardButton]]:
    """The buttons of a row are equally wide, so its longest label decides how many fit."""
    row: list[InlineKeyboardButton] = []
    for key in keys:
        longest = max(len(each.text) for each in (*row, key))
        if row and (len(row) == _MOST_IN_ROW or (len(row) + 1) * longest > _ROW_CHARACTERS):
            yield row
            row = []
        row.append(key)
    yield row
