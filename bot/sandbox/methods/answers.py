"""Answers to button presses and inline queries."""

from typing import TypeVar

from bot.sandbox.content import parse_text
from bot.sandbox.errors import ApiError
from bot.sandbox.keyboards import START_PARAMETER, parse_keyboard, start_parameter
from bot.sandbox.params import Params
from bot.sandbox.queries import InlineAnswer, InlineQuery, InlineResult, Press, Query
from bot.sandbox.world import World

ANSWER_SECONDS = 10
MAX_ANSWER = 200
MAX_RESULTS = 50
MAX_RESULT_ID_BYTES = 64
DEFAULT_CACHE_SECONDS = 300

_Query = TypeVar("_Query", bound=Query)


def answer_callback_query(world: World, params: Params) -> bool:
    press = _open_query(world, Press, params.text("callback_query_id"))
    text, url = params.text("text"), params.text("url")
    if len(text) > MAX_ANSWER:
        raise ApiError(400, "MESSAGE_TOO_LONG")
    if url and start_parameter(url, world.bot_username) is None:
        raise ApiError(400, "URL_INVALID")
    press.text, press.alert, press.url = text, params.flag("show_alert"), url or None
    press.answered = True
    world.changed()
    return True


def answer_inline_query(world: World, params: Params) -> bool:
    query = _open_query(world, InlineQuery, params.text("inline_query_id"))
    results = tuple(map(_article, params.objects("results")))
    if len(results) > MAX_RESULTS:
        raise ApiError(400, "too many inline query results specified")
    if len({result.id for result in results}) < len(results):
        raise ApiError(400, "RESULT_ID_DUPLICATE")
    button = params.object("button")
    if button and not START_PARAMETER.fullmatch(button.text("start_parameter")):
        raise ApiError(400, "START_PARAM_INVALID")
    cached_until = world.clock.now() + params.number("cache_time", DEFAULT_CACHE_SECONDS)
    query.answer = InlineAnswer(results, button.get("text"), button.get("start_parameter"), cached_until)
    query.answered = True
    world.inline_cache[query.text, query.person.id if params.flag("is_personal") else None] = query.answer
    world.changed()
    return True


def _open_query(world: World, kind: type[_Query], query_id: str) -> _Query:
    query = world.queries.get(query_id)
    if not isinstance(query, kind) or query.answered or world.clock.now() - query.at > ANSWER_SECONDS:
        raise ApiError(400, "query is too old and response timeout expired or query ID is invalid")
    return query


def _article(fields: Params) -> InlineResult:
    if fields.text("type") != "article":
        raise ApiError(400, "the sandbox knows only inline results of type article")
    if not 0 < len(fields.text("id").encode()) <= MAX_RESULT_ID_BYTES:
        raise ApiError(400, "RESULT_ID_INVALID")
    if not fields.text("title").strip():
        raise ApiError(400, "ARTICLE_TITLE_EMPTY")
    message = fields.object("input_message_content")
    content = parse_text(
        message.text("message_text"), message.text("parse_mode"), too_long="MESSAGE_TOO_LONG"
    )
    keyboard = parse_keyboard(fields.object("reply_markup"))
    return InlineResult(
        fields.text("id"), fields.text("title"), fields.text("description"), content, keyboard
    )
