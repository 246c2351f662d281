import asyncio

import pytest
from aiogram.exceptions import ClientDecodeError, TelegramNetworkError
from aiohttp import ClientSession

from bot.sandbox import BadGateway, DropConnection, Hang, Refuse
from tests.sandbox.helpers import refused


@pytest.fixture
async def post(api, world):
    async with ClientSession() as session:

        async def post(method, token=world.token, **request):
            async with session.post(api.make_url(f"/bot{token}/{method}"), **request) as response:
                return response.status, await response.json()

        yield post


async def test_json_bodies_and_method_names_in_any_case(post, ann):
    markup = {"inline_keyboard": [[{"text": "a", "disabled": {}}]]}
    status, body = await post("SENDmessage", json={"chat_id": ann.id, "text": "<b>", "reply_markup": markup})
    assert (status, body["result"]["reply_markup"], ann.last().text) == (200, markup, "<b>")


async def test_bad_requests_get_telegram_s_error_body(post, ann):
    not_found = {"ok": False, "error_code": 404, "description": "Not Found: method not found"}
    assert await post("sendDice") == (404, not_found)
    assert (await post("getMe", token="1:wrong"))[1]["description"] == "Unauthorized"
    assert (await post("getMe", data="{", headers={"Content-Type": "application/json"}))[0] == 400
    assert (await post("sendMessage", data={"chat_id": ann.id, "text": "a", "reply_markup": "["}))[0] == 400


async def test_an_injected_update_is_passed_on_as_it_is(post, world):
    update = world.updates.inject({"message": 5})
    assert (await post("getUpdates"))[1]["result"] == [{"update_id": update.id, "message": 5}]


async def test_a_rule_hits_its_method_and_chat_so_many_times(bot, world, ann, bo):
    world.faults.add(Refuse.flood(7), "sendMessage", chat_id=ann.id, times=2)
    await bot.send_message(bo.id, "a")
    await bot.send_chat_action(ann.id, "typing")
    for _ in range(2):
        with refused("retry after 7"):
            await bot.send_message(ann.id, "a")
    await bot.send_message(ann.id, "a")
    assert [call.status for call in world.calls] == [200, 200, 429, 429, 200]
    assert (world.errors, world.flood.refusals) == ([], 0)


@pytest.mark.parametrize(
    ("fault", "error", "delivered"),
    [(BadGateway(), ClientDecodeError, 0), (DropConnection(), TelegramNetworkError, 1)],
)
async def test_a_hook_breaks_calls(bot, world, ann, fault, error, delivered):
    world.faults.hook = lambda call: fault
    with pytest.raises(error):
        await bot.send_message(ann.id, "a")
    assert len(ann.sees()) == delivered


async def test_a_call_hangs_until_released(bot, world, ann):
    world.faults.add(hang := Hang())
    sending = asyncio.create_task(bot.send_message(ann.id, "slow"))
    await hang.reached.wait()
    await bot.send_message(ann.id, "quick")
    hang.release()
    await sending
    assert [message.text for message in ann.sees()] == ["quick", "slow"]
