"""/init: rolls a turn order, or changes the fight that is tracked here."""

from contextlib import suppress

from markupsafe import Markup

from bot.dice import NotationError, Span
from bot.dice.tracker import Person, TrackerError
from bot.dice.verbs import Verb, read_verb
from bot.store.errors import DatabaseAwayError
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.fight import order
from bot.telegram.fight.changes import HANDLERS, Answer, Command
from bot.telegram.fight.requests import Request
from bot.telegram.fight.saving import SavedFight
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.text import cleaned
from bot.wording.tracker import refusal


async def init(incoming: IncomingMessage) -> None:
    text = incoming.arguments = cleaned(incoming.arguments)
    t, (verb, start) = incoming.t, read_verb(text)
    if verb is None:
        await order.roll_order(incoming)
    elif verb is Verb.HELP:
        order.offer_tracking(incoming, Markup("\n\n").join([t("fight.order.guide"), t("fight.guide")]))
    elif verb is Verb.SHOW:
        # A mere look is not worth holding up the chat until the database is back.
        with suppress(TrackerError, DatabaseAwayError):
            await _change(incoming, verb, "")
            return
        order.offer_tracking(incoming, t("fight.order.guide"))
    else:
        try:
            await _change(incoming, verb, text[start:])
        except NotationError as error:
            raise error.within(text, Span(start, len(text))) from None
        except TrackerError as error:
            incoming.reply(refusal(error, t))


async def _change(incoming: IncomingMessage, verb: Verb, text: str) -> None:
    def work(saved: SavedFight, person: Person) -> Answer | None:
        return HANDLERS[verb](Command(saved, person, text, incoming.t))

    if answer := await Request.of_message(incoming).run(work, needs_rights=verb is not Verb.SHOW):
        incoming.reply(answer.html, reply_markup(answer.keyboard))
