"""/secret: a roll that one person may peek at, and then reveal.

The buttons carry a random ticket, which only the bot's key turns into the dice's seed.
"""

import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from aiogram.methods import EditMessageText
from aiogram.types import InlineKeyboardMarkup, Message
from markupsafe import Markup, escape

from bot.dice import Code, Degree, NotationError, Result, Span
from bot.dice.chance import SeededDraw
from bot.dice.limits import MAX_NOTATION
from bot.dice.results import Attack
from bot.dice.rolling import Rolled, roll_message
from bot.dice.shapes import shape
from bot.dice.systems.verdicts import Grade
from bot.i18n import Translator, without_tags
from bot.store.keys import Keys
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.keeping import kept_notation, read_press, signed_button
from bot.telegram.dice.push import push_keyboard
from bot.telegram.dice.senders import is_pressed_by, sender_of
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.wording.notes import other_spellings
from bot.wording.results import ENGLISH, full_form, number, short_form
from bot.wording.rows import shown_name
from bot.wording.text import cleaned

ROUTE = "s"
_PEEK, _REVEAL = "P", "R"
_FIRST_RELEASE = {"p": _PEEK, "r": _REVEAL}
"""Version 0.1.0's buttons. Their notation is read as it was then, so that the dice stay the same."""
_TICKET_BYTES = 15
_LONGEST_ALERT = 200
_MARKS: dict[str, str] = {
    Degree.CRITICAL_FAILURE: "✗✗",
    Degree.FAILURE: "✗",
    Degree.SUCCESS: "✓",
    Degree.CRITICAL_SUCCESS: "✓✓",
    Attack.MISS: "✗",
    Attack.HIT: "✓",
    Attack.CRITICAL_HIT: "✓✓",
}


class _Author(NamedTuple):
    id: int
    """A person's, or the group's own for an anonymous admin."""
    name: Markup


async def roll_in_secret(incoming: IncomingMessage) -> None:
    t, message = incoming.t, incoming.message
    roller = _author(message)
    keeper = (incoming.replied_to and _author(incoming.replied_to)) or roller
    if keeper is None:
        incoming.reply(t("dice.secret.no_keeper"))
        return
    notation = incoming.arguments = cleaned(incoming.arguments).strip() or "d20"
    if len(notation) > MAX_NOTATION:
        # Labels count here, since the message has to hold them whole.
        raise NotationError(Code.TOO_LONG, Span(MAX_NOTATION, len(notation)), MAX_NOTATION)
    ticket = secrets.token_urlsafe(_TICKET_BYTES)
    rolls = await _roll(incoming.services.keys, ticket, notation)
    if _alert(rolls, ENGLISH, Markup()) is None:
        incoming.reply(t("dice.secret.too_many_results"))
        return
    incoming.shape = shape(rolled.roll for rolled in rolls)

    for_admins = keeper.id < 0
    # The number makes each text unique, so that one secret's buttons cannot stand in for another's.
    heading = Markup("🔒 {} · #{}").format(_name(message), message.message_id)
    html = t(
        "dice.secret.made",
        heading=heading,
        roll=kept_notation(notation),
        keeper=t("dice.secret.for_admins") if for_admins else t("dice.secret.for_one", name=keeper.name),
    )
    buttons = [
        signed_button(incoming, html, label, ROUTE, f"{action}:{keeper.id}:{ticket}")
        for action, label in ((_PEEK, t.plain("dice.secret.peek")), (_REVEAL, t.plain("dice.secret.reveal")))
    ]
    incoming.reply(html, InlineKeyboardMarkup(inline_keyboard=[buttons]))


async def pressed(press: Press) -> None:
    if not (kept := read_press(press)):
        return
    action, keeper, ticket = kept.payload.split(":")
    if not await is_pressed_by(press, int(keeper)):
        press.answer(press.t.plain("dice.secret.not_yours"), alert=True)
        return
    origin, notation = kept.origin, "".join(kept.notations)
    rolls = await _roll(press.services.keys, ticket, notation, lenient=action in _FIRST_RELEASE)
    words, notes = await origin.result_words(), other_spellings(notation, rolls, press.t)
    if _FIRST_RELEASE.get(action, action) == _PEEK:
        press.answer(_alert(rolls, words, notes), alert=True)
        return
    # The new text voids both buttons, and a press that outruns it can only make the same edit.
    heading = escape((origin.message.text or "").partition("\n")[0].replace("🔒", "🔓", 1))
    revealed = full_form(rolls, words, above=heading, below=notes)
    origin.post(
        EditMessageText(
            chat_id=origin.message.chat.id,
            message_id=origin.message.message_id,
            text=str(revealed),
            reply_markup=push_keyboard(origin, revealed, rolls, words, int(keeper)),
        )
    )


async def _roll(keys: Keys, ticket: str, notation: str, *, lenient: bool = False) -> tuple[Rolled, ...]:
    draw = SeededDraw(keys.sign("secret roll", ticket))
    return await worked_out(partial(roll_message, draw=draw, lenient=lenient), notation)


def _author(message: Message) -> _Author | None:
    sender = sender_of(message)
    return _Author(sender, _name(message)) if sender else None


def _name(message: Message) -> Markup:
    sender = message.sender_chat or message.from_user
    return shown_name(sender.full_name if sender else "")


def _alert(rolls: Sequence[Rolled], words: Translator, notes: Markup) -> str | None:
    """As much as fits, and None if even the totals do not."""
    return next((text for text in _plain_forms(rolls, words, notes) if len(text) <= _LONGEST_ALERT), None)


def _plain_forms(rolls: Sequence[Rolled], words: Translator, notes: Markup) -> Iterator[str]:
    for form, below in ((full_form, notes), (short_form, notes), (short_form, Markup())):
        # An alert cannot strike dropped dice through.
        yield without_tags(
            Markup(str(form(rolls, words, below=below)).replace("<s>", "(").replace("</s>", ")"))
        )
    yield "\n".join(
        ", ".join(number(result.total) + _mark(result) for result in rolled.results)
        for rolled in rolls
        if rolled.results
    )


def _mark(result: Result) -> str:
    if result.system and (verdict := result.system.outcome.verdict):
        return ("✓" if verdict.grade.passes else "✗") * (1 + (verdict.grade in (Grade.WORST, Grade.BEST)))
    return _MARKS.get(result.degree or result.verdict or "", "")
