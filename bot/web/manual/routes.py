"""Serves `/manual`, `/playground` and their parts. Links are relative, so a proxy may add a prefix."""

import asyncio
from functools import cache, partial
from pathlib import Path

from aiohttp import web

from bot.i18n import Translator
from bot.mafia import SCENARIOS
from bot.odds.runner import OddsRunner
from bot.telegram.updates.incoming import Services
from bot.web.manual.contents import manual_contents
from bot.web.manual.pages import SECURITY_HEADERS, html_response, load_templates, reader_of, render
from bot.web.manual.playground import LONGEST_TEXT, Playground
from bot.web.manual.scenario import scenario_contents

_STATIC = Path(__file__).parent / "static"
_CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_manual(site: web.Application, services: Services, odds: OddsRunner) -> None:
    load_templates()
    playground = Playground(services, odds)
    contents = manual_contents()
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _CONTENT_TYPES}

    # Each page is written once for each language, so reading needs no rate limit.
    @cache
    def written(name: str, t: Translator) -> str:
        return render(name, t, page=name, username=services.username, longest_text=LONGEST_TEXT, **contents)

    @cache
    def written_of(scenario: str, t: Translator) -> str:
        return render(
            "scenario",
            Translator(t.language, variant=scenario),
            page="manual",
            **scenario_contents(SCENARIOS[scenario]),
        )

    async def page(request: web.Request) -> web.Response:
        name, scenario, t = request.match_info["page"], request.query.get("scenario"), reader_of(request)
        is_scenario = name == "manual" and scenario in SCENARIOS
        write = partial(written_of, scenario) if is_scenario else partial(written, name)
        return html_response(await asyncio.to_thread(write, t))

    async def file(request: web.Request) -> web.StreamResponse:
        if not (path := files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {
            "Content-Type": f"{_CONTENT_TYPES[path.suffix]}; charset=utf-8",
            "Cache-Control": "no-cache",
        }
        return web.FileResponse(path, headers=SECURITY_HEADERS | headers)

    site.add_routes(
        [
            web.get("/{page:manual|playground}", page),
            web.get("/manual/static/{name}", file),
            # In a body, what was typed stays out of a proxy's access log.
            web.post("/playground/roll", playground.roll),
            web.post("/playground/odds", playground.odds),
        ]
    )
