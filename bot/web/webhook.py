"""Takes updates from Telegram, and confirms each only when it has been handled."""

import asyncio

from aiohttp import web
from pydantic_core import from_json

from bot.telegram.updates.intake import Intake
from bot.telegram.updates.parsing import read_update
from bot.web.serving import header_matches

WEBHOOK_PATH = "/webhook"
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def webhook_route(intake: Intake, secret: str) -> web.RouteDef:
    async def receive(request: web.Request) -> web.Response:
        if not header_matches(request, _SECRET_HEADER, secret):
            raise web.HTTPUnauthorized
        try:
            # Unlike `json`, this refuses half a surrogate pair, which could be neither stored nor sent.
            raw = from_json(await request.read())
        except ValueError:
            raise web.HTTPBadRequest from None
        # Shielded: Telegram hanging up must not stop a handler halfway.
        handled = await asyncio.shield(intake.accept(await read_update(raw)))
        return web.Response(status=200 if handled else 503)

    return web.post(WEBHOOK_PATH, receive)
