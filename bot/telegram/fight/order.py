"""A rolled turn order, and its Track button. Until that is pressed, the order lives only in its message."""

from enum import StrEnum
from functools import partial

from aiogram.types import InlineKeyboardMarkup, Message
from markupsafe import Markup

from bot.dice.entries import split_title
from bot.dice.initiative import Initiative, roll_initiative
from bot.dice.shapes import shape
from bot.dice.tracker import Person, Reason, Tracker, TrackerError
from bot.i18n import Translator
from bot.telegram.comments import post_commented_on
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.keeping import read_press, replace_keyboard, signed_button
from bot.telegram.fight.requests import Request
from bot.telegram.fight.saving import Fight, SavedFight, Venue
from bot.telegram.updates.incoming import IncomingMessage, Press, topic_of
from bot.wording.rows import shown_name, title_in
from bot.wording.turn_order import fighters_in, turn_order

ROUTE = "i"
_REMEMBERED_ORDERS = 20


class _Choice(StrEnum):
    TRACK = "track"
    ADD = "add"
    REPLACE = "replace"


async def roll_order(incoming: IncomingMessage) -> None:
    person = Request.of_message(incoming).person
    order = await worked_out(partial(roll_initiative, own_name=person.names[0]), incoming.arguments)
    # Sorted anew, since the order of the turns is the result.
    rolls = sorted((each.roll for each in order if each.roll), key=lambda roll: shape([roll]))
    incoming.shape = shape(rolls) if rolls else None
    note = doubt(order, incoming.t) or (incoming.t("fight.order.one_name") if len(order) == 1 else "")
    offer_tracking(incoming, turn_order(order, split_title(incoming.arguments).title, note))


def offer_tracking(incoming: IncomingMessage, html: Markup) -> None:
    author = Request.of_message(incoming).person.id
    incoming.reply(html, _keyboard(incoming, html, author, _Choice.TRACK))


def doubt(order: list[Initiative], t: Translator) -> Markup | None:
    """Says that a number was read as part of a name, where it may not have been meant so."""
    doubtful = next((each.combatant for each in order if each.combatant.doubtful), None)
    return t("fight.order.doubtful", name=shown_name(doubtful.name)) if doubtful else None


async def pressed(press: Press) -> None:
    if not (kept := read_press(press)):
        return
    origin, (choice, author) = kept.origin, kept.payload.split(":")
    request = Request.of_press(press, Venue(origin.message.chat.id, topic_of(origin.message)))
    if press.user.id != int(author) and not (await request.with_rights()).is_admin:
        raise TrackerError(Reason.NOT_AUTHOR)
    post = await post_commented_on(press.services.api, origin.message)
    work = partial(_take_in, origin.message, post, _Choice(choice), int(author), press.t.language)
    taken = await request.run(work)
    if taken:
        replace_keyboard(origin, None)
    elif taken is False:
        press.answer(press.t.plain("fight.already_running"), alert=True)
        html = Markup(origin.message.html_text)
        replace_keyboard(origin, _keyboard(origin, html, int(author), _Choice.ADD, _Choice.REPLACE))


def _take_in(
    message: Message,
    post: int | None,
    choice: _Choice,
    author: int,
    language: str,
    saved: SavedFight,
    person: Person,
) -> bool | None:
    """False if a fight is running and the presser has yet to choose. None if it has this order already."""
    text, fight = message.text or "", saved.fight
    if fight and message.message_id in fight.orders:
        return None
    if fight and choice is _Choice.TRACK:
        return False
    if fight and choice is _Choice.ADD:
        fight.tracker.add(fighters_in(text), person)
    else:
        if fight:
            fight.tracker.check_run_by(person)
        saved.begin(fight := Fight(Tracker(author), language, title_in(text), comments_on=post))
        fight.tracker.start(fighters_in(text))
    fight.orders = [*fight.orders, message.message_id][-_REMEMBERED_ORDERS:]
    return True


def _keyboard(
    incoming: IncomingMessage, html: Markup, author: int, *choices: _Choice
) -> InlineKeyboardMarkup:
    buttons = [
        signed_button(incoming, html, incoming.t.plain(f"fight.button.{choice}"), ROUTE, f"{choice}:{author}")
        for choice in choices
    ]
    return InlineKeyboardMarkup(inline_keyboard=[buttons])
