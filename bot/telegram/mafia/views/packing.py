"""Fits paragraphs into messages that Telegram accepts."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.i18n import without_tags
from bot.telegram.mafia.views.phrases import Phrases

_MAX_LENGTH = 4_000
_MAX_ENTITIES = 95


def packed(phrases: Phrases, paragraphs: Iterable[Markup]) -> list[Markup]:
    """As few messages as Telegram's limits allow. A paragraph too long for one is split between lines."""
    messages: list[Markup] = []
    for paragraph in paragraphs:
        for piece in _pieces(paragraph):
            if messages and _fits(joined := phrases.lines(messages[-1], "", piece)):
                messages[-1] = joined
            else:
                messages.append(piece)
    return messages


def _pieces(paragraph: Markup) -> list[Markup]:
    if _fits(paragraph) or "\n" not in paragraph:
        return [paragraph]
    # A quote is the only formatting that runs over several lines.
    unquoted = (
        str(paragraph).removeprefix("<blockquote expandable>").removesuffix("</blockquote>").split("\n")
    )
    halves = unquoted[: len(unquoted) // 2], unquoted[len(unquoted) // 2 :]
    return [piece for half in halves for piece in _pieces(Markup("\n".join(half)))]


def _fits(html: Markup) -> bool:
    return len(without_tags(html)) <= _MAX_LENGTH and str(html).count("</") <= _MAX_ENTITIES
