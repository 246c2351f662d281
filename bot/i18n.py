"""Looks up users' text in the Babel catalogues, `locales/<language>/<domain>.po`.

A key begins with its domain (`dice.error.empty` lives in `dice.po`), but the words of a scenario or a feature
may be kept together in a file of their own. Every message is written in Telegram's HTML with `{named}`
placeholders; the value `n` picks among plural forms.
"""

import gettext
import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup, escape

from bot.bundled import bundled

LANGUAGES = {
    "en": "English",
    "es": "Español",
    "pt": "Português",
    "de": "Deutsch",
    "ru": "Русский",
    "uk": "Українська",
    "be": "Беларуская",
    "fa": "فارسی",
}
DEFAULT_LANGUAGE = "en"
_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_TAG = re.compile(r"<[^>]*>")


@dataclass(frozen=True)
class _Catalogue:
    forms: dict[str, tuple[str, ...]]
    plural_form: Callable[[int], int]


@dataclass(frozen=True)
class Translator:
    language: str
    variant: str | None = None
    """With this, `KEY.variant` is used in place of any key that has one."""

    @property
    def right_to_left(self) -> bool:
        return self.language == "fa"

    def __call__(self, key: str, /, **values: object) -> Markup:
        """The message as HTML. Values are escaped unless they are `Markup`; an int takes local digits."""
        if not values:
            return _fixed(self, key)
        escaped = {
            name: self.number(value) if isinstance(value, int) else escape(value)
            for name, value in values.items()
        }
        return self._filled(key, values.get("n"), escaped)

    def plain(self, key: str, /, **values: object) -> str:
        """The message without formatting, for buttons, alerts, menus and terminals."""
        return without_tags(self(key, **values)) if values else _fixed_plain(self, key)

    def knows(self, key: str) -> bool:
        return key in _catalogue_with(self.language, key).forms

    def number(self, value: int) -> str:
        return str(value).translate(_PERSIAN_DIGITS) if self.language == "fa" else str(value)

    def _filled(self, key: str, count: object, values: Mapping[str, object]) -> Markup:
        """A message that is missing or malformed gives way to the English one, and that to its key."""
        own = f"{key}.{self.variant}"
        wording = own if self.variant and self.knows(own) else key
        catalogue = _catalogue_with(self.language, wording)
        try:
            forms = catalogue.forms[wording]
            form = catalogue.plural_form(abs(count)) if isinstance(count, int) and forms[1:] else 0
            return Markup(forms[form].format_map(values))
        except (LookupError, ValueError):
            if self.language != DEFAULT_LANGUAGE:
                return Translator(DEFAULT_LANGUAGE, self.variant)._filled(key, count, values)
        import structlog  # late, since a roll in the terminal logs nothing

        structlog.get_logger().error("message missing", key=key)
        return Markup(" ".join([key, *map(str, values.values())]))


def translator(language_code: str | None) -> Translator:
    """For a Telegram or POSIX language code: `pt-br` and `pt_BR.UTF-8` are pt, anything unknown English."""
    language = re.split(r"[-_.]", language_code or "")[0].lower()
    return Translator(language if language in LANGUAGES else DEFAULT_LANGUAGE)


def without_tags(markup: Markup) -> str:
    return html.unescape(_TAG.sub("", str(markup)))


def load_catalogues() -> None:
    """Reads them all now, so that no user's first message waits for one."""
    for path in bundled("locales").glob("*/*.po"):
        _catalogue(path.parent.name, path.stem)


@cache
def _fixed(t: Translator, key: str) -> Markup:
    return t._filled(key, None, {})


@cache
def _fixed_plain(t: Translator, key: str) -> str:
    return without_tags(t(key))


def _catalogue_with(language: str, key: str) -> _Catalogue:
    """The key's own domain comes first, so that a roll in the terminal reads no other."""
    own = _catalogue(language, key.partition(".")[0])
    return own if key in own.forms else _all_domains(language)


@cache
def _all_domains(language: str) -> _Catalogue:
    domains = [_catalogue(language, path.stem) for path in (bundled("locales") / language).glob("*.po")]
    forms = {key: texts for domain in domains for key, texts in domain.forms.items()}
    return _Catalogue(forms, domains[0].plural_form if domains else bool)


@cache
def _catalogue(language: str, domain: str) -> _Catalogue:
    # Imported late: a roll in the terminal usually needs no catalogue.
    from babel.messages.pofile import read_po

    path = bundled("locales") / language / f"{domain}.po"
    if not path.exists():
        return _Catalogue({}, bool)
    with path.open("rb") as file:
        messages = read_po(file, abort_invalid=True)
    forms: dict[str, tuple[str, ...]] = {}
    for message in messages:
        if message.id and message.string:
            key = message.id if isinstance(message.id, str) else message.id[0]
            forms[key] = (message.string,) if isinstance(message.string, str) else tuple(message.string)
    return _Catalogue(forms, gettext.c2py(messages.plural_expr))
