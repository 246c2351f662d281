"""Keeps users' text text: it cannot add formatting or links, reorder its line, or ping anyone."""

import re
import unicodedata

from markupsafe import Markup, escape

ELLIPSIS = "…"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_WORD_JOINER = "\u2060"
# Controls, direction overrides and lone surrogates. Joiners stay: Persian and emoji need them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
# Even in plain text, Telegram makes a mention of @name, a command of /name and a link of an address.
_TAPPABLE = re.compile(
    r"(?:@|(?<![\w/<>])/)(?=[A-Za-z0-9_])"
    r"|:(?=//)"
    r"|(?<=\S)\.(?=[^\W\d]|[\u200c\u200d]|[0-9]+\.[0-9])"
)


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + ELLIPSIS


def cleaned(text: str) -> str:
    return _UNSAFE.sub("", _LINE_BREAK.sub("\n", text))


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)


def isolated(text: str) -> str:
    """Fences off each line's direction from its surroundings."""
    return "\n".join(f"{_ISOLATE}{line}{_END_ISOLATE}" if line else "" for line in text.split("\n"))


def user_text(text: str, limit: int) -> Markup:
    """At most `limit` visible characters, cut before escaping. Invisible marks can double the length."""
    inert = _TAPPABLE.sub(rf"\g<0>{_WORD_JOINER}", cut(cleaned(text), limit))
    return escape(isolated(inert) if has_right_to_left(inert) else inert)


def one_line(text: str, limit: int) -> Markup:
    return user_text(" ".join(text.split()), limit)


def as_typed(shown: str) -> str:
    """Without the invisible marks that `user_text` adds."""
    return cleaned(shown).replace(_WORD_JOINER, "")
