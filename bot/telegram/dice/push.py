"""The button that pushes a Year Zero roll: once, for the roller, with nothing stored.

The button carries the roll and the faces that stay. The new dice come from a seed that the bot's key makes of
the message and the button, so however often a press arrives, it has one result.
"""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aiogram.methods import EditMessageReplyMarkup, EditMessageText
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, Message
from markupsafe import Markup

from bot.dice.chance import SeededDraw
from bot.dice.reading import parse_one
from bot.dice.rolling import Rolled
from bot.dice.source import DiceSource
from bot.dice.syntax import GameRoll
from bot.dice.system_rolls import faces_that_stay, push
from bot.i18n import Translator, translator
from bot.store.keys import Keys
from bot.telegram.api import LOOKUP_TIMEOUT
from bot.telegram.dice.keeping import read_press, signed_button
from bot.telegram.dice.senders import is_pressed_by
from bot.telegram.failures import CallError, Failure
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.wording.results import full_form
from bot.wording.rows import shown_name
from bot.wording.text import cleaned, cut

ROUTE, INLINE_ROUTE = "y", "z"
_LONGEST_LABEL = 24
_MOST_BUTTONS = 20
_SIGNATURE_BYTES = 12


class _Offer(NamedTuple):
    """One result that can be pushed. Written out, it fits a signed button."""

    roller: int
    """A person's id, or the group's own for an anonymous admin."""
    language: str
    notation: str
    place: int
    """Among the message's results, from 1. It keeps the pushes of like rolls apart."""
    staying: Sequence[int]

    def written(self) -> str:
        numbers = urlsafe_b64encode(bytes([self.place, *self.staying])).decode()
        return f"{self.roller}:{self.language}:{self.notation}:{numbers}"

    @staticmethod
    def read(written: str) -> "_Offer":
        roller, language, notation, numbers = written.split(":")
        place, *staying = urlsafe_b64decode(numbers)
        return _Offer(int(roller), language, notation, place, staying)


def push_keyboard(
    incoming: IncomingMessage, html: Markup, rolls: Sequence[Rolled], t: Translator, roller: int | None = None
) -> InlineKeyboardMarkup | None:
    """For the message `html`, which shows `rolls` in the language `t`. By default the sender rolled."""
    offers = list(_offers(rolls, roller or (incoming.message.sender_chat or incoming.user).id, t))
    rows = [
        [signed_button(incoming, html, text, ROUTE, offer.written())]
        for text, offer in offers[:_MOST_BUTTONS]
    ]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def inline_push_keyboard(
    keys: Keys, rolls: Sequence[Rolled], t: Translator, roller: int
) -> InlineKeyboardMarkup | None:
    """The bot cannot read an inline message, only replace it. So it must hold one result, and no label."""
    offers = list(_offers(rolls, roller, t))
    if not offers or rolls[1:] or rolls[0].results[1:] or rolls[0].label:
        return None
    [(text, offer)] = offers
    data = f"{INLINE_ROUTE}:{offer.written()}:{_inline_signature(keys, offer.written())}"
    return InlineKeyboardMarkup(inline_keyboard=[[InlineKeyboardButton(text=text, callback_data=data)]])


async def pressed(press: Press) -> None:
    if not (kept := read_press(press)):
        return
    offer, message = _Offer.read(kept.payload), kept.origin.message
    if not await is_pressed_by(press, offer.roller):
        press.answer(press.t.plain("systems.push.not_yours"), alert=True)
    elif await _take_button_away(press, message):
        roller = press.user.full_name if offer.roller > 0 else message.chat.full_name
        kept.origin.reply(
            _pushed(press.services.keys, offer, f"{message.chat.id}:{message.message_id}", roller)
        )
    else:
        press.answer(press.t.plain("systems.push.already"))


async def pressed_inline(press: Press) -> None:
    keys, message_id = press.services.keys, press.query.inline_message_id
    written, _, signature = press.data.rpartition(":")
    if not (
        message_id and hmac.compare_digest(signature.encode(), _inline_signature(keys, written).encode())
    ):
        press.answer(press.t.plain("bot.stale_button"))
    elif (offer := _Offer.read(written)).roller != press.user.id:
        press.answer(press.t.plain("systems.push.not_yours"), alert=True)
    else:
        html = _pushed(keys, offer, message_id, press.user.full_name)
        press.services.api.fire(EditMessageText(inline_message_id=message_id, text=str(html)))


def _offers(rolls: Sequence[Rolled], roller: int, t: Translator) -> Iterator[tuple[str, _Offer]]:
    """Each with its button's text, which says which result it is for if there are several."""
    results = [(rolled.label, result) for rolled in rolls for result in rolled.results]
    for place, (label, result) in enumerate(results, 1):
        if (staying := faces_that_stay(result)) is not None:
            name = cut(" ".join(cleaned(label or result.expression).split()), _LONGEST_LABEL)
            text = t.plain("systems.push.button") + (f" · {place}. {name}" if results[1:] else "")
            yield f"🎲 {text}", _Offer(roller, t.language, result.expression, place, staying)


async def _take_button_away(press: Press, message: Message) -> bool:
    """False if another press already has. Of two at once, Telegram refuses the edit that changes nothing."""
    rows = press.whole_keyboard()
    left = [row for row in rows if row[0].callback_data != press.query.data]
    if left == rows:
        return False
    keyboard = InlineKeyboardMarkup(inline_keyboard=left) if left else None
    edit = EditMessageReplyMarkup(
        chat_id=message.chat.id, message_id=message.message_id, reply_markup=keyboard
    )
    try:
        await press.services.api.call(edit, LOOKUP_TIMEOUT)
    except CallError as error:
        # If the button stays for any other reason, pressing it again only repeats the result.
        return error.failure is not Failure.UNCHANGED
    return True


def _pushed(keys: Keys, offer: _Offer, message: str, roller: str) -> Markup:
    roll, t = parse_one(offer.notation), translator(offer.language)
    assert isinstance(roll.tree, GameRoll)
    source = DiceSource(SeededDraw(keys.sign("pushed roll", message, offer.written())))
    rolled = Rolled(roll, (push(roll.tree.system, offer.staying, source),))
    return full_form(
        [rolled], t, above=Markup("🎲 {} · {}").format(shown_name(roller), t("systems.push.pushed"))
    )


def _inline_signature(keys: Keys, written: str) -> str:
    return urlsafe_b64encode(keys.sign("inline push", written)[:_SIGNATURE_BYTES]).decode()
