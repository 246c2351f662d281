import html
import re
from urllib.parse import unquote

import pytest
from aiohttp.test_utils import TestClient, TestServer
from playwright.async_api import expect

from bot.dice import limits
from bot.dice.choices import read_options
from bot.dice.initiative import roll_initiative
from bot.dice.panel import read_panel
from bot.dice.rolling import roll_message
from bot.dice.systems.games import SYSTEMS
from bot.i18n import LANGUAGES, translator
from bot.mafia import SCENARIOS, Option, all_roles
from bot.odds.runner import OddsRunner
from bot.telegram.updates.incoming import Services
from bot.web.manual import add_manual
from bot.web.manual.contents import DICE_COMMANDS, NOTATION, STARTERS, manual_contents
from bot.web.serving import new_site
from tests.support.browser import PHONE
from tests.support.clock import ManualClock

EXAMPLES = [text for topic in NOTATION.values() for text in topic.values()]
EXAMPLES += [text for system in SYSTEMS.values() for text in system.examples]


@pytest.fixture
async def client():
    site, odds = new_site(), OddsRunner()
    add_manual(
        site,
        Services(None, None, None, ManualClock(), "dicedon_bot", None, throttled=True, database=None),
        odds,
    )
    async with TestClient(TestServer(site)) as client:
        yield client
    await odds.close()


async def read(client, path, **headers):
    response = await client.get(path, headers=headers)
    assert response.status == 200
    return await response.text()


def linked_rolls(page):
    links = re.findall(r'class="chip" href="[^"#]*#([^"]+)"><code>', page)
    return [unquote(html.unescape(link)) for link in links]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_language_has_every_role_option_and_example(client, language):
    t = translator(language)
    page = await read(client, f"/manual?lang={language}")
    assert f'<html lang="{language}" dir="{"rtl" if language == "fa" else "ltr"}">' in page
    for role in all_roles():
        card = re.search(rf'id="role-{role}">.*?</article>', page, re.DOTALL)[0]
        assert t(f"roles.{role}.name") in card
        assert t(f"roles.{role}.ability") in card
    assert re.findall(r"&amp;scenario=(\w+)", page) == list(SCENARIOS)
    assert all(f"<dt><code>{option}</code></dt>" in page for option in Option)
    assert f">{t.number(limits.MAX_STEPS)}</dd>" in page
    assert f"{t.number(10)}<sup>{t.number(limits.MAX_EXPONENT)}</sup>" in page

    assert linked_rolls(page) == EXAMPLES
    assert "<code>/init next</code>" in page
    assert t("manual.privacy.fights", n=14) in page
    rolls = manual_contents()["rolled"]
    results = [result for text in EXAMPLES for rolled in rolls[text] for result in rolled.results]
    assert page.count('class="outcome') == len(results)
    # Notation in the prose rolls too, but for the one that is shown as a mistake.
    in_prose = {html.unescape(code) for code in re.findall(r"<code>([^/@<]*d\d[^<]*)</code>", page)}
    assert {"(5d10!)>=8", "3#d20+4"} < in_prose
    for text in in_prose - {"4d6d1"}:
        roll_message(text)

    playground = await read(client, f"/playground?lang={language}")
    assert t("manual.playground.again") in playground
    assert linked_rolls(playground) == list(STARTERS)


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
async def test_each_scenario_has_a_page_from_its_declaration(client, scenario):
    for language in LANGUAGES:
        t = translator(language)
        page = await read(client, f"/manual?lang={language}&scenario={scenario.id}")
        assert not re.search(r"\b(roles|mafia|table|manual)\.\w+\.\w", page), "a key in place of its words"
        assert f'href="manual?lang=fa&amp;scenario={scenario.id}"' in page
        assert sorted(re.findall(r'id="role-(\w+)"', page)) == sorted(role.key for role in scenario.roles)
        assert all(t(f"roles.{role.key}.ability") in page for role in scenario.roles)
        assert page.count("<li>") == len(scenario.wake_order)
        assert ('id="readings"' in page) == t.knows(f"roles.rules.{scenario.id}.readings")

    groups = re.findall(r'class="chips group">(.*?)</p>', page, re.DOTALL)
    assert [re.findall(r"#role-(\w+)", group) for group in groups] == [
        [role.key for role in group] for group in scenario.groups
    ]
    lineups = dict(re.findall(r'id="players-(\d+)"(.*?)</details>', page, re.DOTALL))
    assert list(map(int, lineups)) == list(scenario.sizes)
    for players, lineup in lineups.items():
        counts = re.findall(r'class="chip [^>]*>[^<×]*(?:×(\d+))?<', lineup)
        assert sum(int(count or 1) for count in counts) == int(players)


async def test_a_scenarios_page_lists_its_cards_and_deals_by_its_default_options(client):
    godfather, nights = [await read(client, f"/manual?scenario={name}") for name in ("godfather", "nights")]
    cards = re.search(r'id="cards".*?</section>', godfather, re.DOTALL)[0]
    assert re.findall(r"<b>(.*?)</b>", cards) == [
        *("Silence of the Lambs", "Identity Reveal", "Beautiful Mind", "Handcuffs", "Face Off")
    ]
    assert nights.count("Face to face only.") == 1
    seven = re.search(r'id="players-7".*?</details>', godfather, re.DOTALL)[0]
    assert "Nostradamus" in seven
    assert "Jack" not in seven


async def test_a_line_up_names_its_roles_and_an_unknown_scenario_gives_the_manual(client):
    page = await read(client, "/manual?scenario=classic")
    seven = re.search(r'id="players-7".*?</details>', page, re.DOTALL)[0]
    assert re.findall(r">([^<]+)</a>", seven) == ["Citizen ×3", "Doctor", "Detective", "Mafioso ×2"]
    assert re.search(r"Detective\s+<small>from 6 players", page)
    assert await read(client, "/manual?scenario=<x>") == await read(client, "/manual")


def test_the_commands_and_suggestions_work_as_shown():
    typed = {name: text.partition(" ")[2] for name, text in DICE_COMMANDS.items()}
    assert len(read_options(typed["pick"]).items) == 3
    assert len(read_panel(typed["panel"])) == 2
    assert len(roll_initiative(typed["init"])) == 3
    assert all(roll_message(text) for text in STARTERS)


async def test_each_system_has_its_spelling_and_verdicts(client):
    t = translator("ru")
    page = await read(client, "/manual?lang=ru")
    for name, system in SYSTEMS.items():
        entry = re.search(rf'id="system-{name}">.*?(<h3|</section>)', page, re.DOTALL)[0]
        assert t(f"systems.help.{name}") in entry
        assert all(f">{t(f'systems.verdict.{each.name}')}</span>" in entry for each in system.verdicts)
        assert entry.count('class="dice"') == len(system.examples)
    assert 'id="recipes"' in page, "where released links point"


async def test_the_address_or_else_the_browser_chooses_the_language(client):
    for query, accepted, language in [
        ("?lang=de", "ru", "de"),
        ("?lang=pt-BR", "", "pt"),
        ("?lang=<x>", "uk", "uk"),
        ("", "ja, fa-IR;q=0.8, en;q=0.5", "fa"),
        ("", "en;q=0.1,be", "be"),
        ("", "es;q=0", "en"),
        ("", ";;q=x,,ru;q=", "ru"),
    ]:
        page = await read(client, f"/manual{query}", **{"Accept-Language": accepted})
        assert f'<html lang="{language}"' in page, (query, accepted)


async def test_pages_load_only_their_own_files(client):
    for path in ("/manual", "/playground"):
        response = await client.get(path)
        assert response.headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self';"
        )
        for link in set(re.findall(r'(?:href|src)="([^"#]+)', await response.text())):
            assert link.startswith(("manual", "playground"))
            await read(client, f"/{link}")
    assert (await client.get("/manual/static/..%2Froutes.py")).status == 404


async def test_a_reader_on_a_phone_changes_language_and_tries_an_example(client, open_page):
    page = await open_page(client.make_url("/manual"), **PHONE)
    await page.get_by_role("link", name="Game systems").click()
    await expect(page.get_by_role("link", name="Game systems")).to_have_attribute("aria-current", "location")
    await page.get_by_label("Language").click()
    await page.get_by_role("link", name="فارسی").click()
    await expect(page).to_have_url(re.compile(r"/manual\?lang=fa#systems$"))
    await expect(page.locator("main")).to_have_css("direction", "rtl")
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    example = page.get_by_role("link", name="{2d6, d12}kh1")
    await expect(example.locator("code")).to_have_css("direction", "ltr")
    await example.click()
    await expect(page.get_by_role("textbox")).to_have_value("{2d6, d12}kh1")
    await expect(page.locator(".roll .subtotal")).to_have_count(2)


async def test_every_command_of_the_running_bot_is_in_the_manual(stage, client):
    second_names = {"startgame", "rolelist", "next", "setups", "settings", "rules", "roles"}
    listed = set(re.findall(r"<code>/(\w+)", await read(client, "/manual?lang=en")))
    assert stage.bot.intake._router._routes.commands.keys() - second_names - listed == {"help"}
