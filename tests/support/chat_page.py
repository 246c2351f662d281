"""Finds things on the sandbox's chat page as a screen reader would."""

import re


def draft(page):
    return page.get_by_role("textbox", name="Message")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def last_message(page):
    return page.get_by_role("log").get_by_role("article").last


def chat(page, title):
    return page.get_by_role("navigation").get_by_role("button", name=re.compile(f"^{title}"))


async def say(page, text):
    await draft(page).fill(text)
    await draft(page).press("Enter")
