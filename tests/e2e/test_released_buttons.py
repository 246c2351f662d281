"""The buttons and links that version 0.1.0 left in chats do what they did."""

from itertools import count

import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer

from tests.fixtures.released import read_json
from tests.support.released import open_released

SAVED = read_json("chats.json.xz")


async def restore_chats(stage):
    """The people, their groups, and the bot's messages under the numbers that they had."""
    world = stage.world
    for person in SAVED["people"]:
        world.person(**person)
    for group in SAVED["groups"]:
        members = [world.people[member] for member in group["members"]]
        world.group("Friends", members, owner=world.person("Owner", id=-group["id"]), id=group["id"])
    session = AiohttpSession(api=TelegramAPIServer.from_base(stage.api_url))
    async with Bot(world.token, session) as bot:
        for saved in SAVED["messages"]:
            chat = world.chats[saved["chat"]]
            chat._ids = count(saved["id"])
            keyboard = {"inline_keyboard": saved["keyboard"]}
            await bot.send_message(chat.id, saved["html"], parse_mode="HTML", reply_markup=keyboard)
    stage.clock.advance(SAVED["seconds"])


def versions(world):
    return {message: len(message.history) for chat in world.chats.values() for message in chat.messages}


async def shown_after(stage, tap):
    """The answer to the press, and every message that it brought or changed."""
    world, before = stage.world, versions(stage.world)
    person, press = world.people[tap["person"]], None
    if "link" in tap:
        person.follow(tap["link"])
    else:
        press = person.press_data(tap["data"], world.chats[tap["chat"]].find(tap["message"]))
    await stage.settle()
    changed = [each for each, now in versions(world).items() if each.from_bot and before.get(each) != now]
    return "\n".join(
        [press.text if press else "", *(" ".join([each.text, *each.labels]) for each in changed)]
    )


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_released_buttons_and_links_work(bare_stage, request, logs, database):
    stage = bare_stage
    await restore_chats(stage)
    await open_released(
        stage, SAVED["tables"], database == "postgres" and request.getfixturevalue("postgres_url")
    )
    shown = {name: await shown_after(stage, tap) for name, tap in SAVED["taps"].items()}
    assert {name: text for name, text in shown.items() if SAVED["taps"][name]["shows"] not in text} == {}
    assert [
        event for event in logs if event["log_level"] == "error" or event.get("failure") == "rejected"
    ] == []
