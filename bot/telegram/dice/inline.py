"""Inline mode: answers each query with its menu, and logs what is chosen."""

from contextlib import suppress
from functools import partial

from aiogram.methods import AnswerInlineQuery
from aiogram.types import (
    ChosenInlineResult,
    InlineKeyboardMarkup,
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)

from bot.dice import NotationError
from bot.dice.reading import parse
from bot.dice.shapes import shape
from bot.i18n import translator
from bot.limits import Throttle, Verdict
from bot.telegram.dice.effort import worked_out
from bot.telegram.dice.inline_menu import Kind, Offer, menu_for
from bot.telegram.dice.push import inline_push_keyboard
from bot.telegram.updates.incoming import Services
from bot.telegram.usage import log_usage
from bot.wording.results import ENGLISH
from bot.wording.text import cleaned, cut

_LONGEST_LINE = 120


async def answer_query(services: Services, throttle: Throttle, query: InlineQuery) -> None:
    user = query.from_user
    if throttle.judge(user.id) is not Verdict.ALLOW:
        return
    t = translator(user.language_code)
    offers, needs_help = await worked_out(partial(menu_for, t=t), _tidy(query.query))
    button = InlineQueryResultsButton(text=t.plain("dice.inline.help"), start_parameter="help")
    services.api.fire(
        AnswerInlineQuery(
            inline_query_id=query.id,
            results=[
                _article(offer, inline_push_keyboard(services.keys, offer.rolls, ENGLISH, user.id))
                for offer in offers
            ],
            button=button if needs_help else None,
            # By default Telegram would hand the same dice to everyone for five minutes.
            cache_time=0,
            is_personal=True,
        )
    )


async def log_choice(services: Services, chosen: ChosenInlineResult) -> None:
    kind, _, source = chosen.result_id.partition(":")
    if kind not in list(Kind):
        return
    logged = None
    if kind in (Kind.ROLL, Kind.FULL, Kind.RANDOM):
        with suppress(NotationError):
            logged = await worked_out(partial(_shape_of, source=source), _tidy(chosen.query))
    log_usage(services.keys, chosen.from_user.id, kind, "inline", logged)


def _shape_of(query: str, source: str) -> str | None:
    if not source.isdecimal():
        return shape(parse(source or query))
    try:
        parse(query)
    except NotationError as error:
        return next((shape(parse(each)) for each in error.cures[int(source) :]), None)
    return None


def _tidy(query: str) -> str:
    return cleaned(query).strip()


def _article(offer: Offer, keyboard: InlineKeyboardMarkup | None) -> InlineQueryResultArticle:
    return InlineQueryResultArticle(
        id=f"{offer.kind}:{offer.source}",
        title=cut(offer.title, _LONGEST_LINE),
        description=cut(offer.description, _LONGEST_LINE),
        input_message_content=InputTextMessageContent(message_text=str(offer.message)),
        reply_markup=keyboard,
    )
