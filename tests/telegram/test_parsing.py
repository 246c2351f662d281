import asyncio

import pytest

from bot.telegram.updates.parsing import read_update

USER = {"id": 1, "is_bot": False, "first_name": "Ann"}
MESSAGE = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}, "from": USER, "text": "hi"}


def press(keyboard):
    message = MESSAGE | {"reply_markup": {"inline_keyboard": keyboard}}
    query = {"id": "1", "from": USER, "chat_instance": "1", "data": "b", "message": message}
    return {"update_id": 1, "callback_query": query}


async def test_a_press_keeps_its_own_button():
    update = await read_update(press([[{"text": name.upper(), "callback_data": name}] for name in "abc"]))
    [[button]] = update.callback_query.message.reply_markup.inline_keyboard
    assert button.text == "B"


@pytest.mark.parametrize("keyboard", [7, [7], [[7]], [[{"callback_data": "b"}]]])
async def test_a_press_outlives_a_keyboard_that_makes_no_sense(keyboard):
    query = (await read_update(press(keyboard))).callback_query
    assert (query.data, query.message) == ("b", None)


@pytest.mark.parametrize(("entities", "lets_others_run"), [(3, False), (3000, True)])
async def test_a_huge_update_is_parsed_off_the_event_loop(entities, lets_others_run):
    others = []
    asyncio.get_running_loop().call_soon(others.append, "ran")
    message = MESSAGE | {"entities": [{"type": "bold", "offset": 0, "length": 1}] * entities}
    update = await read_update({"update_id": 1, "message": message})
    assert (len(update.message.entities), bool(others)) == (entities, lets_others_run)
