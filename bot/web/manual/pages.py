"""Turns templates into responses, in the reader's language."""

import re
from contextlib import suppress
from functools import cache
from urllib.parse import quote

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from bot.dice.probability.judged import verdict_of
from bot.dice.results import FATE, Formula, kept_pools
from bot.i18n import LANGUAGES, Translator, translator
from bot.telegram.mafia.views.cards import role_goal
from bot.telegram.mafia.views.guide import day_rules_key
from bot.telegram.mafia.views.option_pages import allowed_values
from bot.wording.direction import in_typed_order
from bot.wording.figures import percent
from bot.wording.results import LONGEST_LABEL, number, outcome, total_line
from bot.wording.systems import dice_name, printed_face, worded_verdict
from bot.wording.text import cleaned, cut

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_CODE_OR_COMMAND = re.compile(r"<code>.*?</code>|(?<![\w<])(/[a-z]+)")
_LOST_IN_A_CHAT = re.compile(r"[_~]|\W$")
_WORDING = (
    outcome,
    total_line,
    verdict_of,
    worded_verdict,
    dice_name,
    printed_face,
    role_goal,
    day_rules_key,
)
_MOST_PREFERENCES = 20


@cache
def load_templates() -> dict[str, Template]:
    """Call it at the start, so that no request holds the event loop while they compile."""
    environment = Environment(
        loader=PackageLoader("bot.web.manual"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(LANGUAGES=LANGUAGES, FATE=FATE, allowed_values=allowed_values)
    environment.globals.update({each.__name__: each for each in _WORDING})
    environment.tests.update(
        formula=lambda term: isinstance(term, Formula), with_dice=lambda term: any(kept_pools(term))
    )
    environment.filters.update(
        number=number,
        percent=percent,
        cleaned=cleaned,
        label=lambda text: cut(cleaned(text), LONGEST_LABEL),
        typed=lambda text: in_typed_order(cleaned(text)),
        fragment=fragment,
    )
    return {
        name.removesuffix(".html"): environment.get_template(name) for name in environment.list_templates()
    }


def render(name: str, t: Translator, /, **values: object) -> str:
    def say(key: str, /, **values: object) -> Markup:
        return _with_commands_as_code(t(key, **values))

    return load_templates()[name].render(t=t, say=say, **values)


def fragment(text: str) -> str:
    """A roll as the end of the playground's address, written as its script writes it.

    Signs stay readable, but for those that a chat takes for formatting, or for the sentence's own at the end.
    """
    return _LOST_IN_A_CHAT.sub(lambda sign: f"%{ord(sign[0]):02X}", quote(text, safe="+=,;/!"))


def html_response(html: str, status: int = 200) -> web.Response:
    headers = SECURITY_HEADERS | {"Cache-Control": "no-store"}
    return web.Response(text=html, status=status, content_type="text/html", headers=headers)


def reader_of(request: web.Request) -> Translator:
    """The language in the address, or else the browser's favourite among ours."""
    preferences = request.headers.get("Accept-Language", "").split(",")[:_MOST_PREFERENCES]
    ranked = sorted(filter(_quality, preferences), key=_quality, reverse=True)
    codes = (re.split(r"[-_;]", each)[0].strip().lower() for each in [request.query.get("lang", ""), *ranked])
    return translator(next((code for code in codes if code in LANGUAGES), None))


def _quality(preference: str) -> float:
    with suppress(ValueError):
        return float(preference.partition("q=")[2])
    return 1


def _with_commands_as_code(message: Markup) -> Markup:
    """Telegram sets a bare /command apart by itself. On a Persian page its slash would change sides."""
    return Markup(
        _CODE_OR_COMMAND.sub(lambda found: f"<code>{found[1]}</code>" if found[1] else found[0], message)
    )
