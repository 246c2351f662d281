"""/panel: a message of saved rolls, with a button for each."""

from aiogram.types import InlineKeyboardMarkup
from markupsafe import Markup

from bot.dice import NotationError
from bot.dice.panel import Button, read_panel
from bot.dice.rolling import roll_message
from bot.dice.shapes import shape
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.keeping import kept_notation, read_press, shown_name, signed_button
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.telegram.usage import log_usage
from bot.wording.errors import error_message
from bot.wording.results import full_form
from bot.wording.text import cleaned, cut

ROUTE = "p"
_LONGEST_LABEL = 32
# What a phone shows of a row of buttons without cutting their labels.
_ROW_CHARACTERS = 33
_MOST_IN_ROW = 3


async def make_panel(incoming: IncomingMessage) -> None:
    incoming.arguments = cleaned(incoming.arguments)
    saved = await worked_out(read_panel, incoming.arguments)
    html = Markup("\n").join(map(_line, saved))
    buttons = [
        signed_button(incoming, html, _label(name), ROUTE, str(index))
        for index, (name, _) in enumerate(saved)
    ]
    width = min(_ROW_CHARACTERS // max(len(button.text) for button in buttons), _MOST_IN_ROW)
    rows = [buttons[start : start + width] for start in range(0, len(buttons), width)]
    incoming.reply(html, InlineKeyboardMarkup(inline_keyboard=rows))


async def pressed(press: Press) -> None:
    if not (kept := read_press(press)):
        return
    origin, index = kept.origin, int(kept.payload)
    notation = kept.notations[index]
    try:
        rolls = await worked_out(roll_message, notation)
    except NotationError as error:
        # Some faults, such as dividing by d2-1, show only on some rolls.
        origin.reply(_heading(press.user.full_name) + error_message(error, notation, press.t, "/roll"))
        return
    keyboard = origin.message.reply_markup
    buttons = [button for row in keyboard.inline_keyboard for button in row] if keyboard else []
    name = next((button.text for button in buttons if button.callback_data == press.query.data), "")
    shown_anyway = name in (_label(notation), _label(rolls[0].label or ""))
    origin.reply(_heading(press.user.full_name, "" if shown_anyway else name) + full_form(rolls))
    logged = shape(rolled.roll for rolled in rolls)
    log_usage(press.services.keys, press.user.id, "panel", origin.surface, logged)


def _line(button: Button) -> Markup:
    name = "" if button.name == button.notation else shown_name(button.name) + ": "
    return Markup("🎲 {}{}").format(name, kept_notation(button.notation))


def _label(name: str) -> str:
    return cut(name, _LONGEST_LABEL)


def _heading(*names: str) -> Markup:
    return Markup("🎲 {}\n").format(Markup(" · ").join(map(shown_name, filter(None, names))))
