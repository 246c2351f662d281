"""Real Chromium for tests."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PATIENCE_MS = 20_000
# The first is Chromium without its windows, which opens a page much sooner.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
async def browser():
    chromium = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        yield browser


@pytest.fixture
async def open_page(browser):
    """`await open_page(url, **context_options)` gives a Playwright page.

    Pages opened with the same options are tabs of one window. A script error or a breach of the
    content security policy in any of them fails the test.
    """
    windows, problems = {}, []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    async def open_page(url, **options):
        if repr(options) not in windows:
            windows[repr(options)] = await browser.new_context(**(DESKTOP | options))
        page = await windows[repr(options)].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", problems.append)
        page.on("console", note_breach)
        await page.goto(str(url))
        return page

    yield open_page
    for window in windows.values():
        await window.close()
    assert problems == []
