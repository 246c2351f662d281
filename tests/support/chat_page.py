"""Finds things on the sandbox's chat page as a screen reader would."""

import re

_LINES_ON_SCREEN = """element => {
  const lines = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
      range.setStart(node, index);
      range.setEnd(node, index + segment.length);
      const { left, top, bottom, width } = range.getBoundingClientRect();
      if (!width) continue;
      if (!lines.length || (top + bottom) / 2 > lines.at(-1).bottom) lines.push({ bottom, letters: [] });
      lines.at(-1).letters.push({ segment, left });
    }
  }
  return lines.map(({ letters }) => letters.sort((a, b) => a.left - b.left).map(l => l.segment).join(""));
}"""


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


async def lines_on_screen(locator):
    """Each line's visible characters from left to right, as the browser has placed them."""
    return await locator.evaluate(_LINES_ON_SCREEN)
