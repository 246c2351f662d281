"""The real bot, played through the chat page in Chromium."""

import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from bot.sandbox import add_chat_page
from tests.support.chat_page import button, chat, draft, last_message, say


@pytest.fixture
async def page(stage, open_page):
    app = web.Application()
    add_chat_page(app, stage.world)
    async with TestServer(app) as server:
        yield await open_page(server.make_url("/"))


async def test_a_roll_an_inline_result_and_markup_that_stays_text(page):
    await page.get_by_role("button", name="/roll 2d6+3").click()
    await expect(last_message(page).locator(".text")).to_have_text(re.compile(r"^2d6 \+ 3 = \d+$"))

    await draft(page).fill("@dicedon_bot 3d1")
    await page.get_by_role("option", name="Full").click()
    await expect(last_message(page)).to_contain_text(re.compile(r"3d1 = 3\s*\[1, 1, 1\]"))

    name, label = "<script>x=1</script>", "<img src=x onerror=x=2>"
    await page.get_by_label("New person’s name").fill(name)
    await button(page, "Add person").click()
    await expect(page.get_by_role("log")).to_contain_text(name)
    await say(page, f'/roll d1 "{label}"')
    await expect(last_message(page).locator("blockquote")).to_have_text(label)
    await say(page, "/mafia")
    await expect(page.get_by_role("log")).to_contain_text(f"1. {name}")
    assert await page.evaluate("window.x") is None
    await expect(page.get_by_role("log").locator(".text :is(script, img), script")).to_have_count(0)


async def test_one_person_and_six_computer_players_reach_an_ending_by_clicks(stage, page):
    log = page.get_by_role("log")
    await page.get_by_role("button").filter(has=page.get_by_text("/mafia", exact=True)).click()
    for players in range(2, 8):
        await button(log, "➕ Computer player").click()
        await expect(log).to_contain_text(f"{players} players")
    await button(log, "Start now").click()
    await expect(log).to_contain_text("Night 1")

    ann = stage.world.usernames["ann"]
    group = next(chat for chat in stage.world.chats.values() if chat.id < 0)
    clicked = set()
    for _ in range(300):
        await stage.wait(3)
        if "Play again" in ann.last(group).labels:
            break
        board = next(each for each in reversed(ann.received(group)) if each.buttons)
        for title, message in (("Dicedon", ann.last()), ("Game night", board)):
            choices = [choice.label for choice in message.buttons if ":do:" in (choice.data or "")]
            if choices and message not in clicked:
                clicked.add(message)
                await chat(page, title).click()
                shown = log.get_by_role("article").filter(has=button(page, choices[0])).last
                await expect(shown).to_contain_text(message.text.splitlines()[0])
                await button(shown, next(name for name in choices if name != "Ann")).click()
                await expect(page.get_by_role("status")).not_to_be_empty()
    await chat(page, "Dicedon").click()
    await last_message(page).get_by_text("Back to the group").click()
    await expect(button(log, "Play again")).to_be_visible()
    await expect(log).to_contain_text(re.compile("(Town|Mafia) wins"))
    await expect(log.locator("a > img").last).to_have_js_property("naturalWidth", 900)
    assert len(clicked) >= 2
