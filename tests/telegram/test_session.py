"""Our quicker request must say just what aiogram's own would."""

import json
from urllib.parse import parse_qsl

import pytest
from aiogram import methods, types
from markupsafe import Markup

from bot.clock import Clock
from bot.hosting.messages import Button
from bot.telegram.api import Api
from bot.telegram.delivery.outbox_sender import reply_markup
from bot.telegram.session import encoded

AWKWARD = 'a+b &amp; c=d;e %41 100% #x ?/ "q" \\ \n\tسلام 🎲'
KEYBOARD = [[Button(AWKWARD, "m:1", style="primary"), Button("Link", url="https://t.me/x?start=a&b")]]
ARTICLE = types.InlineQueryResultArticle(
    id="1", title=AWKWARD, input_message_content=types.InputTextMessageContent(message_text=AWKWARD)
)
CALLS = [
    methods.GetMe(),
    methods.SendMessage(chat_id=-100, text=AWKWARD, reply_markup=reply_markup(KEYBOARD)),
    methods.SendMessage(
        chat_id=1,
        text=Markup("<b>1</b>"),
        reply_parameters=types.ReplyParameters(message_id=2, allow_sending_without_reply=True),
    ),
    methods.SendVoice(chat_id=1, voice="id", caption=AWKWARD),
    methods.EditMessageText(chat_id=1, message_id=2, text="null"),
    methods.AnswerCallbackQuery(callback_query_id="1", text="", show_alert=False),
    methods.AnswerInlineQuery(inline_query_id="1", results=[ARTICLE], cache_time=0, is_personal=True),
    methods.SetMyCommands(
        commands=[types.BotCommand(command="roll", description=AWKWARD)],
        scope=types.BotCommandScopeAllGroupChats(),
    ),
    methods.SetWebhook(url="https://example.org/webhook", secret_token="s", allowed_updates=["message"]),
]


def fields(payload):
    pairs = parse_qsl(payload.decode(), keep_blank_values=True)
    return {name: json.loads(value) if value.startswith(("{", "[")) else value for name, value in pairs}


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__api_method__)
def test_a_request_carries_the_form_that_aiogram_builds(call):
    bot = Api("1:token", "http://127.0.0.1:1", Clock()).bot
    ours, aiograms = encoded(bot, call), bot.session.build_form_data(bot, call)()
    assert (ours.content_type, fields(ours)) == (aiograms.content_type, fields(aiograms))


def test_a_keyboard_says_what_aiograms_buttons_would():
    rows = reply_markup(KEYBOARD).inline_keyboard
    built = [
        types.InlineKeyboardButton(text=AWKWARD, callback_data="m:1", style="primary"),
        types.InlineKeyboardButton(text="Link", url="https://t.me/x?start=a&b"),
    ]
    assert rows == [[button.model_dump(exclude_none=True) for button in built]]
