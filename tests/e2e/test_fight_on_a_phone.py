"""A fight played by taps in Chromium."""

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from bot.sandbox import add_chat_page
from tests.support.bidi import backwards
from tests.support.browser import PHONE
from tests.support.chat_page import button, last_message, lines_on_screen, say


async def test_an_example_copied_from_the_board_works_and_persian_names_keep_their_places(stage, open_page):
    app = web.Application()
    add_chat_page(app, stage.world)
    async with TestServer(app) as server:
        page = await open_page(
            server.make_url("/"), **PHONE, permissions=["clipboard-read", "clipboard-write"]
        )
        await say(page, "/init آرش =18 hp 20, Ogre =12 hp 59")
        await button(page, "⚔️ Track").tap()
        board = page.get_by_role("article").filter(has=button(page, "🎲 Join"))
        await button(board, "/init hp Ogre -7").tap()
        await say(page, await page.evaluate("navigator.clipboard.readText()"))
        await expect(last_message(page)).to_contain_text("52/59")
        await button(board, "Next").tap()
        await expect(board).to_contain_text("▶️ 12")
        assert (await lines_on_screen(board.locator(".text")))[:3] == [
            "⚔️ Round 1",
            f"▫️ 18 · {backwards('آرش')}  ❤️ 20/20",
            "▶️ 12 · Ogre  ❤️ 52/59",
        ]
