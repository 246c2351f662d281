"""/secret: a roll that one person may peek at, and then reveal.

The buttons carry a random ticket, which only the bot's key turns into the dice's seed.
"""

import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from aiogram.methods import EditMessageText, GetChatMember
from aiogram.types import InlineKeyboardMarkup, Message
from markupsafe import Markup

from bot.dice import Code, Degree, NotationError, Span
from bot.dice.chance import SeededDraw
from bot.dice.limits import MAX_NOTATION
from bot.dice.rolling import Rolled, roll_message
from bot.dice.shapes import shape
from bot.i18n import without_tags
from bot.store.keys import Keys
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.keeping import kept_notation, read_press, shown_name, signed_button
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.wording.results import full_form, number, short_form
from bot.wording.text import cleaned

ROUTE = "s"
_PEEK, _REVEAL = "p", "r"
_TICKET_BYTES = 15
_LONGEST_ALERT = 200
_DEGREE_MARKS = {
    None: "",
    Degree.CRITICAL_FAILURE: "✗✗",
    Degree.FAILURE: "✗",
    Degree.SUCCESS: "✓",
    Degree.CRITICAL_SUCCESS: "✓✓",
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
    if _alert(rolls) is None:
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
    if not await _is_keeper(press, int(keeper)):
        press.answer(press.t.plain("dice.secret.not_yours"), alert=True)
        return
    rolls = await _roll(press.services.keys, ticket, "".join(kept.notations))
    if action == _PEEK:
        press.answer(_alert(rolls), alert=True)
        return
    # The new text voids both buttons, and a press that outruns it can only make the same edit.
    message = kept.origin.message
    heading = (message.text or "").partition("\n")[0].replace("🔒", "🔓", 1)
    revealed = Markup("{}\n{}").format(heading, full_form(rolls))
    kept.origin.post(
        EditMessageText(chat_id=message.chat.id, message_id=message.message_id, text=str(revealed))
    )


async def _roll(keys: Keys, ticket: str, notation: str) -> tuple[Rolled, ...]:
    return await worked_out(
        partial(roll_message, draw=SeededDraw(keys.sign("secret roll", ticket))), notation
    )


def _author(message: Message) -> _Author | None:
    """None for a bot or a channel, which cannot press a button."""
    if message.sender_chat:
        return _Author(message.chat.id, _name(message)) if message.sender_chat.id == message.chat.id else None
    user = message.from_user
    return _Author(user.id, _name(message)) if user and not user.is_bot else None


def _name(message: Message) -> Markup:
    sender = message.sender_chat or message.from_user
    return shown_name(sender.full_name if sender else "")


async def _is_keeper(press: Press, keeper: int) -> bool:
    if keeper > 0:
        return press.user.id == keeper
    # Telegram does not say which admin wrote anonymously, so the roll is open to them all.
    member = await press.services.api.attempt(GetChatMember(chat_id=keeper, user_id=press.user.id))
    return member is not None and member.status in ("creator", "administrator")


def _alert(rolls: Sequence[Rolled]) -> str | None:
    """As much as fits, and None if even the totals do not."""
    return next((text for text in _plain_forms(rolls) if len(text) <= _LONGEST_ALERT), None)


def _plain_forms(rolls: Sequence[Rolled]) -> Iterator[str]:
    # An alert cannot strike dropped dice through.
    yield without_tags(Markup(str(full_form(rolls)).replace("<s>", "(").replace("</s>", ")")))
    yield without_tags(short_form(rolls))
    yield "\n".join(
        ", ".join(number(result.total) + _DEGREE_MARKS[result.degree] for result in rolled.results)
        for rolled in rolls
    )
