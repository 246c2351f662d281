"""Lists of names with their figures, which run one way whatever script each name is in."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from bot.dice.limits import MAX_NAME
from bot.i18n import without_tags
from bot.wording.direction import left_to_right_line, right_to_left_line, without_marks
from bot.wording.text import has_right_to_left, user_text

LONGEST_MESSAGE = 4_096
_LONGEST_TITLE = 64
_TITLE_MARK = "📜 "
_ADDED_MARKS = re.compile("[\u200f\u2060]")


def shown_name(name: str, limit: int = MAX_NAME) -> Markup:
    """Short and without formatting, so that it fits above the longest of results."""
    return user_text(" ".join(name.split()), limit)


def shown_names(names: Iterable[str]) -> Markup:
    listed = list(names)
    return Markup("، " if mostly_right_to_left(listed) else ", ").join(map(shown_name, listed))


def mostly_right_to_left(names: Iterable[str]) -> bool:
    scripts = list(map(has_right_to_left, names))
    return 2 * sum(scripts) > len(scripts)


def figures(html: str, *, right_to_left: bool) -> Markup:
    """Keeps `-1` or `52/59` in order inside a row."""
    return Markup(f"\u2066{html}\u2069" if right_to_left else html)


def rows(lines: Iterable[Markup], *, right_to_left: bool) -> Markup:
    if right_to_left:
        return Markup("\n").join(map(right_to_left_line, lines))
    return Markup("\n").join(left_to_right_line(line) if has_right_to_left(line) else line for line in lines)


def title_rows(title: str | None) -> list[Markup]:
    return [Markup("{}<b>{}</b>").format(_TITLE_MARK, shown_name(title, _LONGEST_TITLE))] if title else []


def title_in(text: str) -> str | None:
    """Of a message that began with `title_rows`."""
    first = read_back(text).partition("\n")[0]
    return first.removeprefix(_TITLE_MARK) if first.startswith(_TITLE_MARK) else None


def read_back(text: str) -> str:
    """Part of a message's text, without the invisible marks that were added to show it."""
    return _ADDED_MARKS.sub("", without_marks(text))


def fits_one_message(html: Markup) -> bool:
    return len(without_tags(html)) <= LONGEST_MESSAGE
