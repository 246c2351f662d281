"""Answers the playground's script: typed text in, a piece of the page out. Nothing typed is kept."""

import asyncio
from http import HTTPStatus

from aiohttp import web
from markupsafe import Markup

from bot.dice import NotationError
from bot.dice.chance import system_draw
from bot.dice.limits import MAX_NOTATION
from bot.dice.parser import parse_text
from bot.dice.rolling import Rolled, roll_parsed
from bot.dice.source import DiceSource
from bot.dice.suggestions import with_suggestions
from bot.i18n import Translator
from bot.odds.runner import OddsRefusedError, OddsRunner, Refusal
from bot.telegram.updates.incoming import Services
from bot.web.manual.chart import chart_of
from bot.web.manual.clients import WorkLimit
from bot.web.manual.pages import html_response, reader_of, render
from bot.wording.errors import explain
from bot.wording.odds import facts

LONGEST_TEXT = 2 * MAX_NOTATION
"""Characters: room for labels, and for the roller to say that the notation is too long."""
_BYTES_IN_A_UNIT = 50
_HTML_IN_A_UNIT = 4_000


class Playground:
    def __init__(self, services: Services, runner: OddsRunner) -> None:
        self._runner = runner
        self._rolling = asyncio.Lock()
        self._rolls = WorkLimit(services, each=80, overall=600, seconds=10)
        self._queries = WorkLimit(services, each=20, overall=60, seconds=20)

    async def roll(self, request: web.Request) -> web.Response:
        t, text = reader_of(request), await _typed(request)
        # One at a time, so that a costly roll is paid for before the next begins.
        async with self._rolling:
            if not self._rolls.take(request):
                return _busy(t)
            # The costliest text takes tens of milliseconds, which chats should not have to wait for.
            html = await asyncio.to_thread(_rolled, text, t)
            self._rolls.take(request, len(text.encode()) // _BYTES_IN_A_UNIT + len(html) // _HTML_IN_A_UNIT)
        return html_response(html)

    async def odds(self, request: web.Request) -> web.Response:
        """The body is one roll's notation, without its label."""
        t, text = reader_of(request), await _typed(request)
        if not self._queries.take(request):
            return _busy(t)
        try:
            # All visitors are one asker, which leaves a worker free for chats. The empty label keeps
            # the notation out of the parser's cache.
            answer = await self._runner.ask(f'{text} ""', user=self)
        except NotationError as error:
            return _notice(t, explain(error, t).sentence)
        except OddsRefusedError as error:
            if error.refusal is Refusal.FAILED:
                return _notice(t, t(error.refusal))
            return _busy(t)
        summary = answer.summary
        return html_response(
            render("odds", t, summary=summary, facts=facts(summary, t), chart=chart_of(summary))
        )


def _rolled(text: str, t: Translator) -> str:
    try:
        return render("rolled", t, text=text, rolls=_roll_and_forget(text))
    except NotationError as error:
        return render("error", t, text=text, error=explain(error, t))


def _busy(t: Translator) -> web.Response:
    return _notice(t, t("manual.playground.busy"), HTTPStatus.TOO_MANY_REQUESTS)


def _notice(t: Translator, message: Markup, status: int = HTTPStatus.OK) -> web.Response:
    return html_response(render("notice", t, message=message), status)


async def _typed(request: web.Request) -> str:
    # Another site's page could otherwise spend its visitors' allowance.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise web.HTTPForbidden
    text = (await request.read()).decode(errors="replace")
    if len(text) > LONGEST_TEXT:
        raise web.HTTPRequestEntityTooLarge(LONGEST_TEXT, len(text))
    return text


def _roll_and_forget(text: str) -> tuple[Rolled, ...]:
    """As `roll_message`, but past the parser's cache."""
    try:
        rolls = parse_text(text)
    except NotationError as error:
        raise with_suggestions(error, text) from None
    return roll_parsed(rolls, text, DiceSource(system_draw))
