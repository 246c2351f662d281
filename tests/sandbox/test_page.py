import asyncio
import re
from contextlib import suppress
from pathlib import Path

import pytest
from aiohttp import WSServerHandshakeError, web
from aiohttp.test_utils import TestClient, TestServer
from playwright.async_api import expect

from bot import sandbox
from bot.i18n import translator
from bot.sandbox.page.words import page_words
from tests.sandbox import stand_in
from tests.support.browser import PHONE
from tests.support.chat_page import button, chat, draft, last_message, lines_on_screen, say


@pytest.fixture
async def client(world):
    app = web.Application()
    sandbox.add_chat_page(app, world)
    async with TestClient(TestServer(app)) as client:
        yield client


@pytest.fixture
async def address(client, bot, world):
    running = asyncio.create_task(stand_in.run(bot, world.clock))
    await world.updates.until_quiet()
    yield client.make_url("/")
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running


async def test_suggestions_formatting_pictures_and_replies(address, open_page):
    page = await open_page(address)
    await page.get_by_role("button", name="/roll 2d6+3").click()
    await expect(last_message(page).locator(".text")).to_have_text("Heard /roll 2d6+3 in en")
    await expect(button(last_message(page), "Ann /roll 2d6+3")).to_be_visible()
    await page.get_by_role("button", name="/odds 2d6").click()
    await expect(page.get_by_role("img", name="Picture")).to_have_js_property("naturalWidth", 640)

    await say(page, "/formats")
    shown = last_message(page)
    for selector, text in {"b > i": "both", "u": "under", "s": "struck", "time": "in 10 minutes"}.items():
        await expect(shown.locator(selector)).to_have_text(text)
    assert await shown.locator("pre").text_content() == "2d6 +\n    ^"
    await button(shown, "Show hidden text").click()
    await expect(shown.locator(".spoiler")).to_have_count(0)
    await expect(shown).to_contain_text("hidden /board take a seat")
    folded = await shown.locator(".expandable").bounding_box()
    await button(shown, "Show the whole quote").click()
    assert (await shown.locator(".expandable").bounding_box())["height"] > folded["height"]

    await button(shown, "Reply").click()
    await say(page, "nice")
    await expect(last_message(page).get_by_role("button", name="Dicedon 🎲 quote")).to_be_visible()
    await button(page, "Send a pretend voice note").click()
    await expect(last_message(page)).to_contain_text("Voice note")
    await say(page, "a" * 4097)
    await expect(page.get_by_role("status")).to_contain_text("too long")
    await expect(draft(page)).to_have_value("a" * 4097)
    await page.get_by_role("link", name="take a seat").click()
    await expect(last_message(page)).to_contain_text("Heard /start seat")


async def test_two_tabs_are_two_players(address, open_page):
    ann, bo = await open_page(address), await open_page(address)
    await bo.get_by_role("button", name="Bo English").click()
    await expect(bo).to_have_title("Bo · Dicedon")
    await bo.reload()
    await say(ann, "/board")
    await button(bo, "Join").click()
    await expect(bo.get_by_role("status")).to_have_text("You are in")
    await expect(last_message(ann)).to_contain_text(re.compile(r"Lobby\sBo\s*edited"))
    await expect(button(ann, "Full")).to_be_disabled()

    await button(bo, "Role").click()
    await expect(bo.get_by_role("alertdialog")).to_contain_text("Bo is a Doctor")
    await button(bo, "OK").click()
    await button(bo, "Act").click()
    await expect(last_message(bo)).to_contain_text("Only you can see this")
    await expect(chat(bo, "Dicedon").locator(".badge")).to_have_text("1")
    await expect(ann.get_by_role("button", name="Bo English 1")).to_be_visible()
    await expect(ann.get_by_role("log")).not_to_contain_text("Whom?")

    await button(bo, "Seat").click()
    await expect(last_message(bo)).to_contain_text("Heard /start seat")
    await expect(chat(bo, "Dicedon").locator(".badge")).to_have_count(0)
    await ann.get_by_role("link", name="Link").click()
    await expect(chat(ann, "Dicedon")).to_have_attribute("aria-current", "true")


async def test_the_command_menu_and_the_inline_picker_by_keyboard(address, open_page):
    page = await open_page(address)
    await button(page, "Commands").press("Enter")
    await expect(page.get_by_role("option").filter(has_text="/")).to_have_count(2)
    await page.keyboard.type("/b")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(last_message(page)).to_contain_text("Lobby")
    await button(page, "Join").press("Enter")
    await expect(last_message(page)).to_contain_text("Ann")
    await expect(button(page, "Join")).to_be_focused()

    await draft(page).fill("@dice")
    await page.keyboard.press("Tab")
    await page.keyboard.type("d20")
    await expect(page.get_by_role("option", name="Roll d20", selected=True)).to_be_visible()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(last_message(page)).to_contain_text(re.compile("via .@dicedon_bot.Full: d20"))
    await page.get_by_role("button", name="@dicedon_bot d20+5").click()
    await page.get_by_role("option", name="Help").click()
    await expect(last_message(page)).to_contain_text("Heard /start help")


async def test_markup_in_a_name_or_a_message_stays_text(address, open_page):
    name, text = "<script>document.title=1</script>", "/say <img src=x onerror=document.title=2>"
    page = await open_page(address)
    await page.get_by_label("New person’s name").fill(name)
    await button(page, "Add person").click()
    await expect(page.get_by_role("log")).to_contain_text(name)
    await say(page, text)
    await expect(last_message(page).locator("code")).to_have_text(text)
    await say(page, "/button")
    await button(page.get_by_role("log"), name).click()
    await expect(page.get_by_role("alertdialog")).to_contain_text(f"{name} is a Doctor")
    await button(page, "OK").click()
    await expect(page.locator("body script, img[src=x]")).to_have_count(0)
    await expect(page).to_have_title(f"{name} · Dicedon")

    await chat(page, "Dicedon").click()
    await button(page, "Start").click()
    await expect(last_message(page)).to_contain_text("Heard /start")


async def test_persian_on_a_phone(address, open_page):
    page = await open_page(address, **PHONE)
    await say(page, "سلام " + "ب" * 200)
    await button(page, "People").click()
    await page.get_by_label("Your language").select_option("fa")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    links = await page.locator("footer a").evaluate_all("links => links.map(a => a.pathname + a.search)")
    assert links == ["/manual?lang=fa", "/playground?lang=fa"]
    await page.keyboard.press("Escape")
    await page.get_by_role("button", name="/roll 2d6+3").click()
    await expect(last_message(page)).to_contain_text("in fa")
    await expect(page.locator(".text").first).to_have_css("direction", "rtl")
    await expect(page.locator(".text").last).to_have_css("direction", "ltr")
    assert await page.locator("#scroller").evaluate("node => node.scrollWidth") == PHONE["viewport"]["width"]


async def test_a_tap_on_an_example_copies_it(address, open_page):
    page = await open_page(address, **PHONE, permissions=["clipboard-read", "clipboard-write"])
    await say(page, "/say ۲د۶ <+> 3")
    await last_message(page).locator("code").tap()
    await expect(page.get_by_role("status")).to_have_text("Copied")
    assert await page.evaluate("navigator.clipboard.readText()") == "/say ۲د۶ <+> 3"
    await say(page, "/formats")
    await button(last_message(page), "2d6").press("Enter")
    assert await page.evaluate("navigator.clipboard.readText()") == "2d6"


@pytest.mark.parametrize("language", ["en", "fa"])
async def test_each_line_takes_its_own_direction(address, open_page, language):
    page = await open_page(address)
    await say(page, "/lines")
    await expect(last_message(page)).to_contain_text("nine")
    await page.get_by_label("Your language").select_option(language)
    await expect(page.locator("html")).to_have_attribute("lang", language)
    assert await lines_on_screen(last_message(page).locator(".text")) == [
        "one 1",
        "2 ود",
        "/roll d6 هس",
        "[3, 1] + 4",
        "اراد five",
        "6 شش",
        "seven 7",
        "8 تشه",
        "nine 9",
    ]


async def test_a_dozen_tabs_all_stay_live(client):
    sockets = [await client.ws_connect("/chat/socket") for _ in range(12)]
    await sockets[0].send_json({"do": "say", "text": "hello"})
    for socket in sockets:
        while not (screen := await socket.receive_json())["messages"]:
            pass
        assert screen["messages"][0]["text"] == "hello"


@pytest.mark.parametrize(
    "frame",
    [
        "not json",
        "[]",
        '{"do": "say", "text": " "}',
        '{"do": "press", "message": 1, "data": "x"}',
        '{"do": "choose", "query": "1", "index": 0}',
        '{"do": "follow", "url": "nowhere"}',
        '{"do": "add", "name": " "}',
        '{"do": "language", "language": "xx"}',
    ],
)
async def test_a_bad_action_is_refused_and_the_tab_goes_on(client, frame):
    socket = await client.ws_connect("/chat/socket?person=gone&chat=gone")
    assert (await socket.receive_json())["me"]["name"] == "Ann"
    await socket.send_str(frame)
    assert await socket.receive_json() == {"event": "refused"}
    await socket.send_json({"do": "voice"})
    assert (await socket.receive_json())["messages"][0]["voiceSeconds"] == 3


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost:x"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
    ],
)
async def test_other_host_names_and_origins_are_refused(client, headers):
    for path in ("/", "/chat/static/main.js", "/chat/photos/1"):
        assert (await client.get(path, headers=headers)).status == 403
    with pytest.raises(WSServerHandshakeError, match="403"):
        await client.ws_connect("/chat/socket", headers=headers)


async def test_only_the_page_s_own_files_are_served(client):
    assert "default-src 'none'" in (await client.get("/")).headers["Content-Security-Policy"]
    assert (await client.get("/chat/static/..%2Froutes.py")).status == 404


def test_the_page_is_sent_exactly_the_words_that_it_uses():
    files = (Path(sandbox.__file__).parent / "page" / "static").iterdir()
    used = {key for path in files for key in re.findall(r'"(chat\.[\w.]+)"', path.read_text("utf-8"))}
    assert used == set(page_words(translator("en")))
