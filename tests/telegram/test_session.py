import json
from urllib.parse import parse_qsl

import pytest
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import AnswerCallbackQuery, AnswerInlineQuery, GetMe, SendMessage, SendPhoto
from aiogram.types import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
)

from bot.clock import Clock
from bot.hosting.messages import Button
from bot.telegram.api import Api
from bot.telegram.delivery.methods import reply_markup, reply_to

AWKWARD = "2d6+3 & 50%25 = a;b #1 ?/\\\"'\n\t\0 سلام\u200c Привет 🎲"
KEYBOARD = InlineKeyboardMarkup(
    inline_keyboard=[[InlineKeyboardButton(text=AWKWARD, switch_inline_query="")]]
)
ARTICLE = InlineQueryResultArticle(
    id="1",
    title=AWKWARD,
    input_message_content=InputTextMessageContent(message_text="x"),
    reply_markup=KEYBOARD,
)


def _fields(payload):
    fields = dict(parse_qsl(payload.decode(), keep_blank_values=True))
    return {name: json.loads(value) if value[0] in "[{" else value for name, value in fields.items()}


@pytest.mark.parametrize(
    "method",
    [
        GetMe(),
        SendMessage(chat_id=-5, text=AWKWARD, reply_markup=KEYBOARD, reply_parameters=reply_to(4)),
        SendMessage(chat_id=5, text="x", reply_markup=reply_markup([[Button(AWKWARD, "a+b c")]])),
        SendPhoto(chat_id=5, photo="file-id", caption=""),
        AnswerCallbackQuery(callback_query_id="7", show_alert=False),
        AnswerInlineQuery(inline_query_id="7", results=[ARTICLE], cache_time=0),
    ],
)
async def test_a_call_carries_the_fields_that_aiogram_would_send(method):
    api = Api("1:token", "http://127.0.0.1", Clock())
    ours, theirs = (
        api.bot.session.build_form_data(api.bot, method),
        AiohttpSession().build_form_data(api.bot, method)(),
    )
    await api.close()
    assert (ours.content_type, _fields(ours)) == (theirs.content_type, _fields(theirs))
