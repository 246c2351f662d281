"""/panel: a character sheet of saved rolls, with a button for each."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aiogram.methods import EditMessageText
from markupsafe import Markup

from bot.dice import NotationError, Span
from bot.dice.entries import parses, split_title
from bot.dice.lists import ANY_MARK, split_list
from bot.dice.names import find_name
from bot.dice.panel import Button, find_buttons, merged, read_panel, with_addition, with_advantage
from bot.dice.rolling import roll_saved
from bot.dice.shapes import shape
from bot.dice.verbs import Verb, read_verb
from bot.i18n import Translator, translator
from bot.telegram.admins import is_admin
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.keeping import read_kept, read_press, replace_keyboard
from bot.telegram.dice.push import push_keyboard
from bot.telegram.dice.sheet import ROUTE, TOGGLES, Sheet, as_shown, label
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.telegram.usage import log_usage
from bot.wording.errors import error_message
from bot.wording.notes import other_spellings
from bot.wording.results import full_form
from bot.wording.rows import fits_one_message, shown_name, shown_names
from bot.wording.text import cleaned


async def make_panel(incoming: IncomingMessage) -> None:
    text = incoming.arguments = cleaned(incoming.arguments)
    t, old = incoming.t, _sheet_replied_to(incoming)
    verb, start = read_verb(text)
    if not text.strip():
        incoming.reply(Markup("\n\n").join([t("notation.error.no_buttons"), t("fight.panel.guide")]))
    elif old and verb is Verb.REMOVE and ":" not in text:
        await _remove(incoming, old, text[start:])
    else:
        added = await worked_out(read_panel, text)
        added = tuple(map(as_shown, added))
        title = split_title(text).title
        if old:
            new = replace(old, buttons=merged(old.buttons, added), title=title or old.title)
            await _change(incoming, new, t("fight.panel.saved", names=shown_names(name for name, _ in added)))
        else:
            await _post(incoming, Sheet(added, title))


async def pressed(press: Press) -> None:
    if not (kept := read_press(press)):
        return
    origin, target = kept.origin, kept.payload.partition(":")[0]
    sheet = Sheet.read(origin.message, kept.payload)
    if target in TOGGLES:
        toggled = replace(sheet, advantage="" if target == sheet.advantage else target)
        html = Markup(origin.message.html_text)
        replace_keyboard(origin, await asyncio.to_thread(toggled.keyboard, origin, html))
        return
    button = sheet.buttons[int(target)]
    try:
        logged = await _roll(origin, sheet, button, button.notation)
    except NotationError as error:
        # Some faults, such as dividing by d2-1, show only on some rolls.
        origin.reply(_heading(origin) + "\n" + error_message(error, button.notation, press.t, "/roll"))
        return
    log_usage(press.services.keys, press.user.id, "panel", origin.surface, logged)


async def roll_by_name(incoming: IncomingMessage) -> bool:
    """`/roll Sword+2`, as a reply to a panel. False if the command is an ordinary roll."""
    if not (sheet := _sheet_replied_to(incoming)):
        return False
    text = incoming.arguments = cleaned(incoming.arguments).strip()
    found, addition = await worked_out(partial(find_buttons, sheet.buttons), text)
    if not found and (not re.match(r"[^\W\d]{3,}(?!\w)", text) or await worked_out(parses, text)):
        return False
    if len(found) != 1:
        incoming.reply(_not_one_button(found, sheet, incoming.t))
        return True
    try:
        notation = await worked_out(partial(with_addition, found[0].notation), addition)
    except NotationError as error:
        raise error.within(text, Span(len(text) - len(addition), len(text))) from None
    # From here on, an error is about the whole roll.
    incoming.arguments = notation
    incoming.shape = await _roll(incoming, sheet, found[0], notation)
    return True


async def _roll(incoming: IncomingMessage, sheet: Sheet, button: Button, notation: str) -> str:
    """Answers with the roll, and gives its shape."""

    toggled = await worked_out(partial(with_advantage, word=sheet.advantage), notation)
    rolls, words = await worked_out(roll_saved, toggled), await incoming.result_words()
    shown_anyway = label(button.name) in (label(button.notation), label(rolls[0].label or ""))
    toggle = translator(sheet.language).plain(TOGGLES[sheet.advantage]) if toggled != notation else ""
    heading = _heading(incoming, "" if shown_anyway else button.name, toggle)
    html = full_form(rolls, words, above=heading, below=other_spellings(toggled, rolls, incoming.t))
    incoming.reply(html, push_keyboard(incoming, html, rolls, words))
    return shape(each.roll for each in rolls)


async def _remove(incoming: IncomingMessage, sheet: Sheet, text: str) -> None:
    t, gone = incoming.t, []
    for item in split_list(text, ANY_MARK) or [Span(0, 0)]:
        found = [
            sheet.buttons[index] for index in find_name(item.of(text), [name for name, _ in sheet.buttons])
        ]
        if len(set(found)) != 1:
            incoming.reply(_not_one_button(found, sheet, t))
            return
        gone.append(found[0])
    if kept := [button for button in sheet.buttons if button not in gone]:
        names = shown_names(name for name, _ in dict.fromkeys(gone))
        await _change(incoming, replace(sheet, buttons=kept), t("fight.panel.removed", names=names))
    else:
        incoming.reply(t("fight.panel.last_button"))


async def _change(incoming: IncomingMessage, sheet: Sheet, confirmation: Markup) -> None:
    """In place, so that it stays pinned. Someone who may not change it gets a changed copy of their own."""
    panel, chat_id, sender = incoming.replied_to, incoming.message.chat.id, _sender(incoming)
    assert panel
    html = sheet.html()
    may_change = (
        incoming.private or sender == sheet.maker or await is_admin(incoming.services.api, chat_id, sender)
    )
    if not (may_change and fits_one_message(html)):
        await _post(incoming, sheet)
        return
    if not sheet.maker:
        sheet = replace(sheet, maker=sender, language=await _language(incoming))
    keyboard = await asyncio.to_thread(sheet.keyboard, incoming, html)
    incoming.post(
        EditMessageText(chat_id=chat_id, message_id=panel.message_id, text=str(html), reply_markup=keyboard)
    )
    incoming.reply(confirmation)


async def _post(incoming: IncomingMessage, sheet: Sheet) -> None:
    own = replace(sheet, advantage="", maker=_sender(incoming), language=await _language(incoming))
    if fits_one_message(html := own.html()):
        incoming.reply(html, await asyncio.to_thread(own.keyboard, incoming, html))
    else:
        incoming.reply(incoming.t("fight.panel.too_long"))


def _sheet_replied_to(incoming: IncomingMessage) -> Sheet | None:
    message = incoming.replied_to
    keyboard = message and message.reply_markup
    if not (message and keyboard and keyboard.inline_keyboard):
        return None
    data = keyboard.inline_keyboard[0][0].callback_data or ""
    payload = read_kept(incoming.services.keys, message, data) if data.startswith(f"{ROUTE}:") else None
    return Sheet.read(message, payload) if payload else None


def _not_one_button(found: Sequence[Button], sheet: Sheet, t: Translator) -> Markup:
    key = "fight.refused.several_names" if found else "fight.panel.no_such_button"
    return t(key, names=shown_names(name for name, _ in found or sheet.buttons))


async def _language(incoming: IncomingMessage) -> str:
    return await incoming.services.languages.saved(incoming.message.chat.id) or incoming.t.language


def _sender(incoming: IncomingMessage) -> int:
    return (incoming.message.sender_chat or incoming.user).id


def _heading(incoming: IncomingMessage, *details: str) -> Markup:
    roller = (incoming.message.sender_chat or incoming.user).full_name
    return Markup("🎲 ") + Markup(" · ").join(map(shown_name, filter(None, (roller, *details))))
