"""Inline mode. Every result is rolled before it is offered, so only its message may show the outcome."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from aiogram.methods import AnswerInlineQuery
from aiogram.types import (
    ChosenInlineResult,
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from markupsafe import Markup

from bot.dice import NotationError
from bot.dice.choices import Options, ask, read_options
from bot.dice.reading import looks_like_notation, parse
from bot.dice.rolling import Rolled, roll_message
from bot.dice.shapes import shape
from bot.i18n import Translator, translator
from bot.limits import Throttle, Verdict
from bot.telegram.dice.effort import worked_out
from bot.telegram.updates.incoming import Services
from bot.telegram.usage import log_usage
from bot.wording.choices import pick_answer, yes_or_no
from bot.wording.results import full_form, short_form
from bot.wording.text import cleaned, cut

_LONGEST_DESCRIPTION = 100
_DEFAULT_DIE, _PERCENTILE = "d20", "d100"


class Kind(StrEnum):
    """Named as the commands are, for the usage log."""

    ROLL = auto()
    FULL = auto()
    RANDOM = auto()
    ASK = auto()
    PICK = auto()


_TITLES = {
    Kind.ROLL: "dice.inline.roll",
    Kind.FULL: "dice.inline.full",
    Kind.RANDOM: "dice.inline.random",
    Kind.ASK: "dice.inline.ask",
    Kind.PICK: "dice.inline.pick",
}


class Offer(NamedTuple):
    kind: Kind
    description: str
    message: Markup
    stock_die: str = ""
    """What was rolled, where that is not the query."""


class Menu(NamedTuple):
    offers: list[Offer]
    needs_help: bool = False


async def answer_query(services: Services, throttle: Throttle, query: InlineQuery) -> None:
    if throttle.judge(query.from_user.id) is not Verdict.ALLOW:
        return
    t = translator(query.from_user.language_code)
    offers, needs_help = await worked_out(menu_for, query.query)
    button = InlineQueryResultsButton(text=t.plain("dice.inline.help"), start_parameter="help")
    services.api.fire(
        AnswerInlineQuery(
            inline_query_id=query.id,
            results=[_article(offer, t) for offer in offers],
            button=button if needs_help else None,
            # By default Telegram would hand the same dice to everyone for five minutes.
            cache_time=0,
            is_personal=True,
        )
    )


async def log_choice(services: Services, chosen: ChosenInlineResult) -> None:
    kind, _, stock_die = chosen.result_id.partition(":")
    if kind not in _TITLES:
        return
    logged = None
    if kind not in (Kind.ASK, Kind.PICK):
        with suppress(NotationError):
            logged = shape(await worked_out(parse, stock_die or _tidy(chosen.query)))
    log_usage(services.keys, chosen.from_user.id, kind, "inline", logged)


def menu_for(query: str) -> Menu:
    text = _tidy(query)
    if not text:
        return Menu(_stock_rolls())
    options = _list_in(text)
    try:
        rolls = roll_message(text)
    except NotationError:
        picks = [] if looks_like_notation(text) else _picks(options)
        return Menu([*(picks or [_ask(text)]), *_stock_rolls()], needs_help=True)

    first = rolls[0].roll
    if len(rolls) == 1 and first.span.start == first.span.end:
        if options and options.begins_quoted:
            return Menu([*_picks(options), *_stock_rolls()], needs_help=True)
        return Menu([_ask(first.label or ""), *_views(rolls, f"{_DEFAULT_DIE} {text}")])
    views = _views(rolls, text)
    names_die = any(rolled.roll.names_die for rolled in rolls)
    if len(rolls) > 1:
        return Menu([*views, *_picks(options)] if names_die else [*_picks(options), *views])
    return Menu(views if names_die else [*views, _ask(text)])


def _tidy(query: str) -> str:
    return cleaned(query).strip()


def _views(rolls: Sequence[Rolled], description: str, stock_die: str = "") -> list[Offer]:
    """Described as typed: the echo would give away a computed count."""
    return [
        Offer(Kind.ROLL, description, short_form(rolls), stock_die),
        Offer(Kind.FULL, description, full_form(rolls), stock_die),
    ]


def _stock_rolls() -> list[Offer]:
    percentile = Offer(Kind.RANDOM, _PERCENTILE, short_form(roll_message(_PERCENTILE)), _PERCENTILE)
    return [*_views(roll_message(_DEFAULT_DIE), _DEFAULT_DIE, _DEFAULT_DIE), percentile]


def _ask(question: str) -> Offer:
    return Offer(Kind.ASK, question, yes_or_no(question, ask()))


def _list_in(text: str) -> Options | None:
    """Spaces alone make a sentence, not a list."""
    try:
        options = read_options(text)
    except NotationError:
        return None
    return None if options.split_on_spaces else options


def _picks(options: Options | None) -> list[Offer]:
    if options is None:
        return []
    return [Offer(Kind.PICK, " | ".join(options.items), pick_answer(options, options.pick(), with_list=True))]


def _article(offer: Offer, t: Translator) -> InlineQueryResultArticle:
    return InlineQueryResultArticle(
        id=f"{offer.kind}:{offer.stock_die}",
        title=t.plain(_TITLES[offer.kind]),
        description=cut(offer.description, _LONGEST_DESCRIPTION),
        input_message_content=InputTextMessageContent(message_text=str(offer.message)),
    )
