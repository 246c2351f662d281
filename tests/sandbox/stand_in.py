"""A tiny bot that shows off everything that the chat page can draw."""

from html import escape
from io import BytesIO

from aiogram.types import (
    BufferedInputFile,
    EphemeralMessageParameters,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from PIL import Image

DEEP_LINK = "https://t.me/dicedon_bot?start=seat"
FORMATS = (
    "<blockquote>🎲 quote</blockquote>\n<b>bold <i>both</i></b> <u>under</u> <s>struck</s> <code>2d6</code>\n"
    "<pre>2d6 +\n    ^</pre>\n<tg-spoiler>hidden</tg-spoiler> <b>/bo</b>ard "
    '<a href="{deep_link}">take a seat</a> <tg-time unix="{deadline}" format="r">soon</tg-time>\n'
    "<blockquote expandable>one\ntwo\nthree\nfour\nfive</blockquote>"
)
MIXED_LINES = (
    "one 1\n<b>دو</b> 2\n<code>/roll d6</code> سه\n[3, 1] + 4\n\u2068دارا\u2069 five\n"
    "<blockquote>شش 6\nseven 7</blockquote>\nهشت 8\nnine 9"
)
BOARD = InlineKeyboardMarkup(
    inline_keyboard=[
        [
            {"text": "Join", "callback_data": "join", "style": "success"},
            {"text": "Role", "callback_data": "role", "style": "primary"},
            {"text": "Act", "callback_data": "act", "style": "danger"},
        ],
        [{"text": "Seat", "callback_data": "seat"}, {"text": "Link", "url": DEEP_LINK}],
        [{"text": "Full", "disabled": {}}],
    ]
)


async def run(bot, clock):
    await bot.set_my_commands(
        [{"command": "board", "description": "A board"}, {"command": "formats", "description": "Formatting"}]
    )
    offset = None
    while True:
        for update in await bot.get_updates(offset=offset, timeout=50):
            offset = update.update_id + 1
            if update.message and update.message.text:
                await _on_text(update.message, clock)
            elif update.callback_query:
                await _on_press(update.callback_query)
            elif update.inline_query:
                await _on_inline(update.inline_query)


async def _on_text(message, clock):
    match message.text.split()[0]:
        case "/formats":
            await message.answer(FORMATS.format(deep_link=DEEP_LINK, deadline=int(clock.now()) + 600))
        case "/lines":
            await message.answer(MIXED_LINES)
        case "/board":
            await message.answer("<b>Lobby</b>", reply_markup=BOARD)
        case "/odds":
            png = BytesIO()
            Image.linear_gradient("L").resize((640, 240)).save(png, "PNG")
            await message.reply_photo(BufferedInputFile(png.getvalue(), "odds.png"), caption="Mean <b>7</b>")
        case "/button":
            button = {"text": message.from_user.first_name, "callback_data": "role"}
            await message.answer("Press", reply_markup=InlineKeyboardMarkup(inline_keyboard=[[button]]))
        case command if command.startswith("/"):
            await message.reply(
                f"Heard <code>{escape(message.text)}</code> in {message.from_user.language_code}"
            )


async def _on_press(press):
    name = press.from_user.first_name
    match press.data:
        case "join":
            await press.message.edit_text(f"{press.message.html_text}\n{escape(name)}", reply_markup=BOARD)
            await press.answer("You are in")
        case "role":
            await press.answer(f"{name} is a Doctor", show_alert=True)
        case "seat":
            await press.answer(url=DEEP_LINK)
        case "act":
            only_presser = EphemeralMessageParameters(receiver_user_id=press.from_user.id)
            await press.bot.send_message(
                press.message.chat.id, "Whom?", ephemeral_message_parameters=only_presser
            )
            await press.bot.send_message(press.from_user.id, "Whom?")
            await press.answer()


async def _on_inline(query):
    results = [
        InlineQueryResultArticle(
            id=title,
            title=title,
            description=query.query,
            input_message_content=InputTextMessageContent(message_text=f"{title}: {escape(query.query)}"),
        )
        for title in ("Roll", "Full")
    ]
    await query.answer(
        results, cache_time=0, button=InlineQueryResultsButton(text="Help", start_parameter="help")
    )
