"""Telegram's HTML: parses it into text and entities, and refuses what Telegram refuses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.sandbox.errors import ApiError, Json

_ENTITY_OF_TAG = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("tg-spoiler", "span"), "spoiler"),
    "a": "text_link",
    "blockquote": "blockquote",
    "code": "code",
    "pre": "pre",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
VERBATIM = {"code", "pre", "date_time"}
LINKS = {"text_link", "text_mention"}
_QUOTES = {"blockquote", "expandable_blockquote"}

_NAMED_REFERENCES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})(?![0-9])|#x([0-9A-Fa-f]{1,6}));?")
_TAG_NAME = re.compile(r"[^\s>]*")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]*)(?=[\s>])))?""")
_TAG_END = re.compile(r"\s*>")
_USER_LINK = re.compile(r"tg://user\?id=([0-9]{1,19})")
_GOOD_LINK = re.compile(r"tg://\S+|(https?://)?[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


@dataclass(frozen=True)
class Span:
    """An entity whose ends count code points, as Python does."""

    type: str
    start: int
    end: int
    details: Json = field(default_factory=dict)


@dataclass
class _OpenTag:
    name: str
    span: Span | None
    inner: list[Span] = field(default_factory=list)


def parse_tags(source: str) -> tuple[str, list[Span]]:
    text, position = "", 0
    stack = [_OpenTag("", None)]
    while (bracket := source.find("<", position)) >= 0:
        text += _decode(source[position:bracket])
        if source.startswith("</", bracket):
            position = _read_end_tag(source, bracket, stack[-1].name)
            closed = stack.pop()
            stack[-1].inner += _close(closed, len(text))
        else:
            name, attributes, position = _read_start_tag(source, bracket)
            stack.append(_OpenTag(name, _open(name, attributes, len(text))))
    if stack[1:]:
        raise _refusal(f'Can\'t find end tag corresponding to start tag "{stack[-1].name}"')
    return text + _decode(source[position:]), stack[0].inner


def is_good_link(url: str) -> bool:
    return bool(_GOOD_LINK.fullmatch(url))


def _read_start_tag(source: str, bracket: int) -> tuple[str, dict[str, str], int]:
    name, position = _read_name(source, bracket + 1)
    if position == len(source):
        raise _refusal(f"Unclosed start tag {_place(source, bracket)}")
    if name not in _ENTITY_OF_TAG:
        raise _refusal(f'Unsupported start tag "{name}" {_place(source, bracket)}')
    attributes = {}
    while not (end := _TAG_END.match(source, position)):
        attribute = _ATTRIBUTE.match(source, position)
        if not attribute:
            raise _refusal(f"Unclosed start tag {_place(source, bracket)}")
        attributes[attribute[1].lower()] = _decode(attribute[2] or attribute[3] or attribute[4] or "")
        position = attribute.end()
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _refusal(f'Tag "span" must have class "tg-spoiler" {_place(source, bracket)}')
    return name, attributes, end.end()


def _read_end_tag(source: str, bracket: int, expected: str) -> int:
    if not expected:
        raise _refusal(f"Unexpected end tag {_place(source, bracket)}")
    name, position = _read_name(source, bracket + 2)
    end = _TAG_END.match(source, position)
    if not end:
        raise _refusal(f"Unclosed end tag {_place(source, bracket)}")
    if name and name != expected:
        raise _refusal(
            f'Unmatched end tag {_place(source, bracket)}, expected "</{expected}>", found "</{name}>"'
        )
    return end.end()


def _read_name(source: str, position: int) -> tuple[str, int]:
    name = _TAG_NAME.match(source, position)
    assert name
    return name[0].lower(), name.end()


def _open(tag: str, attributes: dict[str, str], start: int) -> Span | None:
    """The entity that a tag begins; none for a bad link or time, whose text stays."""
    kind = _ENTITY_OF_TAG[tag]
    details: Json = {}
    if tag == "a":
        url = attributes.get("href", "")
        if user := _USER_LINK.fullmatch(url):
            kind, details = "text_mention", {"user": {"id": int(user[1])}}
        elif is_good_link(url):
            details = {"url": url if "://" in url else f"http://{url}"}
        else:
            return None
    elif tag == "tg-time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not _TIME_FORMAT.fullmatch(form):
            raise _refusal("Invalid date format used")
        if not re.fullmatch("[0-9]{1,10}", unix):
            return None
        details = {"unix_time": int(unix), "date_time_format": form}
    elif tag == "tg-emoji":
        details = {"custom_emoji_id": attributes.get("emoji-id", "")}
    elif tag == "blockquote" and "expandable" in attributes:
        kind = "expandable_blockquote"
    return Span(kind, start, start, details)


def _close(tag: _OpenTag, end: int) -> list[Span]:
    """The tag's entity and those inside it, with illegal nesting repaired."""
    if not tag.span or tag.span.start == end:
        return tag.inner
    span = replace(tag.span, end=end)
    if span.type in VERBATIM:
        return [span]
    if span.type in _QUOTES:
        return [span, *(inner for inner in tag.inner if inner.type not in _QUOTES)]
    if span.type in LINKS:
        return [span, *(inner for inner in tag.inner if inner.type not in LINKS | VERBATIM)]
    return [*_around_verbatim(span, tag.inner), *(inner for inner in tag.inner if inner.type != span.type)]


def _around_verbatim(style: Span, inside: list[Span]) -> Iterator[Span]:
    start = style.start
    for verbatim in (span for span in inside if span.type in VERBATIM):
        yield replace(style, start=start, end=verbatim.start)
        start = verbatim.end
    yield replace(style, start=start)


def _decode(text: str) -> str:
    def character(reference: re.Match[str]) -> str:
        if reference[1]:
            return _NAMED_REFERENCES[reference[1]]
        code = int(reference[2]) if reference[2] else int(reference[3], 16)
        return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x10FFFF else reference[0]

    return _REFERENCE.sub(character, text)


def _place(source: str, index: int) -> str:
    return f"at byte offset {len(source[:index].encode())}"


def _refusal(reason: str) -> ApiError:
    return ApiError(400, f"can't parse entities: {reason}")
