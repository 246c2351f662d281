import pytest
from aiogram.methods import SendMessage
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

from tests.fixtures.released import read_json
from tests.support.bidi import on_screen
from tests.support.dicing import Table


@pytest.fixture
async def table(bare_stage, logs):
    await bare_stage.start(secret_key="the key of the released secrets")
    return Table(bare_stage, logs)


async def test_a_released_secret_shows_the_dice_that_it_showed_then(table):
    for secret in read_json("secrets.json"):
        row = [
            InlineKeyboardButton(text=text, callback_data=data) for text, data in secret["buttons"].items()
        ]
        keyboard = InlineKeyboardMarkup(inline_keyboard=[row])
        await table.stage.bot.services.api.call(
            SendMessage(chat_id=secret["chat"], text=secret["html"], reply_markup=keyboard)
        )
        then = on_screen(secret["peek"], "L")
        assert (
            on_screen((await table.stage.press(table.ann, "Peek", table.group)).text, "L")[: len(then)]
            == then
        )
        await table.stage.press(table.ann, "Reveal", table.group)
        assert then[-2] in on_screen(table.ann.last(table.group).text, "L")
