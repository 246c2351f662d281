"""A message's text as Telegram keeps it: trimmed, within its limits, and with its entities."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from bot.sandbox.errors import ApiError, Json
from bot.sandbox.markup import LINKS, VERBATIM, Span, parse_tags

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_RAW_BYTES = 32768
MAX_ENTITIES = 100
MAX_ENTITY_BYTES = 9500
_BYTES_PER_ENTITY = 16

_SURROGATE = re.compile("[\ud800-\udfff]")
# Any letters pass for a top-level domain, where Telegram has a list.
_DOMAIN = r"(?<![\w-])(?:(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,63}|(?:[0-9]{1,3}\.){3}[0-9]{1,3})(?!\w)"
_LAST_OF_LINK = r"[^\s<>.,:;!?)\u2060]"
_RECOGNISED = re.compile(
    rf"(?P<email>[\w.+-]{{1,64}}@{_DOMAIN})"
    rf"|(?P<url>\b(?i:https?|tg|ton)://[^\s<>\u2060]*{_LAST_OF_LINK}|{_DOMAIN}(?:[/?#](?:[^\s<>]*{_LAST_OF_LINK})?)?)"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{2,32})(?!\w)"
)


@dataclass(frozen=True)
class Content:
    text: str = ""
    spans: tuple[Span, ...] = ()
    html: str = field(default="", compare=False)
    """The source, as it was sent."""
    dropped_entities: int = field(default=0, compare=False)
    """How many were past Telegram's cap, and lost without an error."""

    @property
    def command(self) -> tuple[str, str]:
        """The command that opens the text and the bot that it names, in lower case; empty where absent."""
        opening = (span for span in self.spans if span.type == "bot_command" and span.start == 0)
        name, _, addressee = next((self.text[1 : span.end] for span in opening), "").lower().partition("@")
        return name, addressee

    @property
    def entities(self) -> list[Json]:
        """As the Bot API gives them, counted in UTF-16 code units."""
        return [
            {
                "type": span.type,
                "offset": _utf16_length(self.text[: span.start]),
                "length": _utf16_length(self.text[span.start : span.end]),
                **span.details,
            }
            for span in self.spans
        ]


def parse_html(html: str) -> Content:
    """What `sendMessage` makes of this HTML. Raises the `ApiError` that Telegram would answer with."""
    return parse_text(html, "HTML")


def parse_text(source: str, parse_mode: str, *, too_long: str = "message is too long") -> Content:
    if not source:
        raise ApiError(400, "message text is empty")
    content = _parse(source, parse_mode, MAX_TEXT, too_long)
    if not content.text:
        raise ApiError(400, "text must be non-empty")
    return content


def parse_caption(source: str, parse_mode: str) -> Content:
    return _parse(source, parse_mode, MAX_CAPTION, "message caption is too long")


def compose(source: str, text: str, spans: Iterable[Span] = ()) -> Content:
    """Trims the text, caps its entities and adds those that Telegram finds by itself."""
    spans = list(spans)
    end = len(text.rstrip())
    # Leading space inside an entity stays: a code block may begin with it.
    start = min([len(text) - len(text.lstrip()), *(span.start for span in spans)])
    moved = (replace(span, start=span.start - start, end=min(span.end, end) - start) for span in spans)
    given = sorted((span for span in moved if span.start < span.end), key=_outermost_first)
    kept, trimmed = given[:MAX_ENTITIES], text[start:end]
    all_spans = sorted([*kept, *_recognise(trimmed, kept)], key=_outermost_first)
    return Content(trimmed, tuple(all_spans), source, len(given) - len(kept))


def _parse(source: str, parse_mode: str, limit: int, too_long: str) -> Content:
    if _SURROGATE.search(source):
        raise ApiError(400, "strings must be encoded in UTF-8")
    if len(source.encode()) > MAX_RAW_BYTES:
        raise ApiError(400, "text is too long")
    if parse_mode.lower() not in ("", "html"):
        raise ApiError(400, "unsupported parse_mode")
    content = compose(source, *parse_tags(source)) if parse_mode else compose(source, source)
    if len(content.text) > limit:
        raise ApiError(400, too_long)
    given = (span for span in content.spans if span.type not in _RECOGNISED.groupindex)
    if (
        sum(_BYTES_PER_ENTITY + len(span.details.get("url", "").encode()) for span in given)
        > MAX_ENTITY_BYTES
    ):
        raise ApiError(400, "ENTITIES_TOO_LONG")
    return content


def _recognise(text: str, given: list[Span]) -> Iterator[Span]:
    opaque = [span for span in given if span.type in VERBATIM | LINKS]
    for found in _RECOGNISED.finditer(text):
        if not any(span.start < found.end() and found.start() < span.end for span in opaque):
            yield Span(str(found.lastgroup), *found.span())


def _outermost_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
