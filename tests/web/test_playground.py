import logging
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import TestClient, TestServer, make_mocked_request
from playwright.async_api import expect

from bot.dice import reading
from bot.i18n import translator
from bot.odds.runner import OddsRunner
from bot.telegram.updates.incoming import Services
from bot.web.manual import add_manual
from bot.web.manual.clients import client_of
from bot.web.manual.pages import fragment
from bot.web.manual.playground import LONGEST_TEXT
from bot.web.serving import new_site
from bot.wording.direction import without_marks
from tests.support.bidi import backwards, on_screen
from tests.support.clock import ManualClock

ANN, BO = "8.8.8.8", "9.9.9.9"


@pytest.fixture
def services():
    return Services(None, None, None, ManualClock(), "dicedon_bot", None, throttled=True, database=None)


@pytest.fixture
async def client(services, request):
    site, odds = new_site(), OddsRunner()
    add_manual(site, replace(services, **getattr(request, "param", {})), odds)
    async with TestClient(TestServer(site)) as client:
        yield client
    await odds.close()


@pytest.fixture
async def page(client, open_page):
    return await open_page(client.make_url("/playground"))


async def ask(client, text, path="roll"):
    response = await client.post(f"/playground/{path}", data=text)
    assert response.status == 200
    return await response.text()


async def allowed(client, times, visitor=ANN, text="d6", path="roll"):
    headers = {"X-Forwarded-For": visitor}
    statuses = [
        (await client.post(f"/playground/{path}", data=text, headers=headers)).status for _ in range(times)
    ]
    assert set(statuses) <= {200, 429}
    return statuses.count(200)


async def test_a_visitor_who_floods_waits_and_others_do_not(client, services):
    assert await allowed(client, 100) == 80
    assert await allowed(client, 1, BO) == 1
    assert await allowed(client, 1, f"{BO}, {ANN}") == 0
    services.clock.advance(10)
    assert await allowed(client, 1) == 1


async def test_dear_rolls_use_the_allowance_sooner_and_all_visitors_share_one(client):
    assert 1 < await allowed(client, 20, text="10x100d6") < 10
    crowd = [await allowed(client, 1, f"9.9.9.{each}", "10x100d6") for each in range(80)]
    assert (crowd[0], crowd[-1]) == (1, 0)


async def test_odds_have_an_allowance_of_their_own(client):
    assert await allowed(client, 25, path="odds") == 20
    assert await allowed(client, 1) == 1


@pytest.mark.parametrize("client", [{"throttled": False}], indirect=True)
async def test_the_operator_can_turn_the_limits_off(client):
    assert await allowed(client, 100) == 100


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        (ANN, BO, ANN),
        ("10.0.0.2", "", "10.0.0.2"),
        ("10.0.0.2", f"{BO}, {ANN}", ANN),
        ("127.0.0.1", f"{BO}, {ANN}, 10.0.0.7", ANN),
        ("10.0.0.2", f"{BO}, unknown", "10.0.0.2"),
        (f"::ffff:{ANN}", BO, ANN),
        ("2606:4700:1:2:3:4:5:6", BO, "2606:4700:1:2::/64"),
    ],
)
def test_only_a_proxy_of_the_hosts_own_is_believed(peer, forwarded, expected):
    transport = Mock(get_extra_info=lambda name: (peer, 4000) if name == "peername" else None)
    request = make_mocked_request("POST", "/", {"X-Forwarded-For": forwarded}, transport=transport)
    assert client_of(request.clone(remote=peer)) == expected


async def test_long_texts_and_other_sites_are_refused(client):
    for size in (LONGEST_TEXT + 1, 100_000):
        assert (await client.post("/playground/roll", data="1" * size)).status == 413
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert (await client.post("/playground/odds", data="d6", headers=elsewhere)).status == 403


@pytest.mark.parametrize("client", [{"throttled": False}], indirect=True)
async def test_extreme_texts_get_dice_or_an_error(client):
    for text in (
        "",
        "0d6",
        "7/2",
        "{" * 60 + "d6" + "}" * 60,
        "1+" * 490 + "d6",
        "-" * 60 + "d6",
        "d6*10^299",
    ):
        assert 'class="outcome' in await ask(client, text), text
        assert 'class="column"' in await ask(client, text, "odds"), text
    for text in (b"\xff\x00d6", "(" * 999, "1+" * 900, "1d0", "😀"):
        assert "<mark>" in await ask(client, text), text
        assert "notice" in await ask(client, text, "odds"), text


async def test_nothing_typed_is_logged_or_cached(client, logs, caplog):
    caplog.set_level(logging.DEBUG)
    cache = reading._remembered.cache_info()
    for text in ("d6+4242", 'd6 "marker"', "marker"):
        for path in ("roll", "odds"):
            response = await client.post(f"/playground/{path}", data=text)
            assert response.headers["Cache-Control"] == "no-store"
    assert reading._remembered.cache_info() == cache
    assert logs == []
    assert not re.search(r"\+4242|marker", caplog.text)


async def test_typing_shows_dice_odds_and_errors(page):
    field = page.get_by_role("textbox", name="Type a roll")
    await field.clear()
    await field.press_sequentially("3d1kh2+5")
    await expect(page.locator(".outcome")).to_have_text("7")
    await expect(page.locator("s.die")).to_have_count(1)

    await field.fill("2d6")
    await expect(page.locator(".column")).to_have_count(11)
    total = await page.locator(".outcome").inner_text()
    await expect(page.locator(".column.rolled")).to_have_attribute("data-low", total)
    await page.get_by_text("As a table").click()
    await expect(page.get_by_role("row", name="7 16.7% 58.3%")).to_be_visible()

    await field.fill("4d6d1")
    await expect(page.locator("mark")).to_have_text("d")
    await expect(page.get_by_role("status")).to_contain_text(
        translator("en").plain("notation.error.unexpected")
    )
    await expect(field).to_have_attribute("aria-invalid", "true")
    await expect(page.locator(".chart")).to_have_count(0)
    await page.get_by_role("link", name="4d6dl1").click()
    await expect(field).to_have_value("4d6dl1")
    await expect(page.locator(".die")).to_have_count(4)

    await field.fill('3xd20+5 adv "hit"; 4 8 # damage')
    await expect(page.locator(".result code")).to_have_text(["2d20kh1 + 5"] * 3 + ["4d8"])
    await expect(page.locator("blockquote")).to_have_text(["hit", "damage"])
    await expect(page.locator("#odds code")).to_have_text("2d20kh1 + 5")
    await page.get_by_role("button", name="Odds").last.click()
    await expect(page.locator("#odds code")).to_have_text("4d8")

    await field.fill("d1000000000000")
    await expect(page.locator(".result code")).to_have_text(["1d1000000000000"])
    for roll_again in (page.get_by_role("button", name="Roll again").click, lambda: field.press("Enter")):
        before = await page.locator(".outcome").inner_text()
        await roll_again()
        await expect(page.locator(".outcome")).not_to_have_text(before)


async def test_the_address_holds_the_roll_and_text_stays_text(page, client, open_page):
    label = "<script>alert(1)</script><img src=x> & 100% #تاس"
    text = f'd%+2 "{label}"\n۲d۶'
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    await page.get_by_role("textbox").fill(text)
    await expect(page.locator("blockquote")).to_have_text(label)

    await page.get_by_label("Language").click()
    await page.get_by_role("link", name="Русский").click()
    await expect(page.get_by_role("button", name="Ещё раз")).to_be_visible()
    shared = await open_page(page.url)
    assert without_marks(await shared.get_by_role("textbox").input_value()) == text
    await expect(shared.locator("blockquote")).to_have_text(label)
    assert not any("alert" in url.partition("#")[0] for url in requested)

    await shared.get_by_role("textbox").fill(f"d6 {label}")
    assert without_marks(await shared.locator(".error pre").text_content()) == f"d6 {label}"
    await expect(shared.locator("main :is(script, img)")).to_have_count(0)

    await shared.goto(f"{client.make_url('/playground')}#d%+1")
    await expect(shared.locator(".result code")).to_have_text("1d100 + 1")


async def test_games_and_attacks_show_their_verdicts_faces_and_odds(page):
    field = page.get_by_role("textbox")
    await field.fill("vtm3h1 vs 9")
    await expect(page.locator(".outcome b")).to_have_text(re.compile("^(Bestial f|F)ailure$"))
    await expect(page.locator(".pool").last).to_contain_text("Hunger")
    await expect(page.locator(".die")).to_have_count(3)
    await expect(page.locator("#odds")).to_contain_text("Bestial failure: 10%")

    await field.fill("d1 ac 5; 2d6")
    await expect(page.locator(".roll")).to_have_text([re.compile(r"Miss\s+Total 1, margin -4")])
    await expect(page.locator("#odds")).to_contain_text("Miss: 100%")

    await field.fill("sw7")
    await expect(page.locator(".error")).to_contain_text("the Wild Die is added")


async def test_an_address_survives_being_pasted_in_a_chat(page, client):
    field, base = page.get_by_role("textbox"), client.make_url("/playground")
    for text in ("3d6!", "max(d6, d8)", "2**3**d2", "d6 'a_b_'", "d20+5.", "d6;", "d6 # ~so~?", "2d6+", "d%"):
        await field.fill(text)
        written = fragment(text)
        await expect(page).to_have_url(f"{base}#{written}")
        # A chat ends a link before closing punctuation, and reads some signs as formatting.
        assert re.fullmatch(r"[^*_~'()]*[A-Za-z0-9]", written)
        await field.fill("d4")
        await page.goto(f"{base}#{written}")
        await expect(field).to_have_value(text)

    await page.goto(f"{base}#(2*2)d6!")
    await expect(page.locator(".result code")).to_have_text("4d6!")
    await expect(page).to_have_url(f"{base}#%282%2A2%29d6%21")


async def test_persian_notation_reads_in_the_order_typed(page):
    field = page.get_by_role("textbox")
    for text, seen in [
        ("۲د۶+۳", "۲د۶+۳"),
        ("٢د٦+٣-١", "٢د٦+٣-١"),
        ('د۲۰+۵ "تیر و کمان"؛ ۲د۶', f'د۲۰+۵ "{backwards("تیر و کمان")}"؛ ۲د۶'),
    ]:
        await field.clear()
        await field.press_sequentially(text)
        assert on_screen(await field.input_value(), "L") == [seen]
    await expect(page.locator("blockquote")).to_have_text("تیر و کمان")

    await field.fill("۴د۶")
    await field.press("Backspace")
    await expect(field).to_have_value("۴د")
    await field.press_sequentially("۶+۲+")
    await expect(page.locator(".error pre")).to_contain_text("۶+۲+")
    assert on_screen(await page.locator(".error pre").text_content(), "L") == ["۴د۶+۲+"]


async def test_a_throttled_page_says_so_and_recovers_by_itself(page, client, services):
    await expect(page.locator(".chart")).to_be_visible()
    await allowed(client, 80, visitor="")
    await page.get_by_role("textbox").fill("5d1")
    await expect(page.get_by_role("status")).to_contain_text("Too many requests")
    services.clock.advance(10)
    await expect(page.locator(".outcome")).to_have_text("5")
