"""Fits paragraphs into messages that Telegram accepts."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.i18n import without_tags
from bot.telegram.mafia.views.phrases import Phrases

_MAX_LENGTH = 4_000
_MAX_CAPTION = 1_024
_MAX_ENTITIES = 95
_FOLD, _UNFOLD = "<blockquote expandable>", "</blockquote>"


def folded(html: Markup) -> Markup:
    """Telegram shows its first three lines, and the rest on a tap."""
    return Markup(_FOLD) + html + Markup(_UNFOLD)


def packed(phrases: Phrases, paragraphs: Iterable[Markup], *, captioned: bool = False) -> list[Markup]:
    """As few messages as Telegram's limits allow. A paragraph too long for one is split between lines.

    If `captioned`, the first stops at the last paragraph that fits under a picture.
    """
    messages: list[Markup] = []
    for paragraph in paragraphs:
        for piece in _pieces(paragraph):
            is_caption = captioned and len(messages) == 1 and fits_caption(messages[0])
            fits = fits_caption if is_caption else _fits
            if messages and fits(joined := phrases.lines(messages[-1], "", piece)):
                messages[-1] = joined
            else:
                messages.append(piece)
    return messages


def fits_caption(html: Markup) -> bool:
    return len(without_tags(html)) <= _MAX_CAPTION and _fits(html)


def _pieces(paragraph: Markup) -> list[Markup]:
    if _fits(paragraph) or "\n" not in paragraph:
        return [paragraph]
    # A quote is the only formatting that runs over several lines.
    is_folded = paragraph.startswith(_FOLD) and paragraph.endswith(_UNFOLD)
    unquoted = str(paragraph).removeprefix(_FOLD).removesuffix(_UNFOLD).split("\n")
    halves = unquoted[: len(unquoted) // 2], unquoted[len(unquoted) // 2 :]
    parts = (Markup("\n".join(half).strip("\n")) for half in halves)
    return [piece for part in parts for piece in _pieces(folded(part) if is_folded else part)]


def _fits(html: Markup) -> bool:
    return len(without_tags(html)) <= _MAX_LENGTH and str(html).count("</") <= _MAX_ENTITIES
