"""Takes updates from Telegram, and confirms each only when it can no longer be lost."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from pydantic_core import from_json

from bot.web.serving import header_matches

WEBHOOK_PATH = "/webhook"
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def webhook_route(take: Callable[[object], Awaitable[bool]], secret: str) -> web.RouteDef:
    async def receive(request: web.Request) -> web.Response:
        if not header_matches(request, _SECRET_HEADER, secret):
            raise web.HTTPUnauthorized
        try:
            # Unlike `json`, this refuses half a surrogate pair, which could be neither stored nor sent.
            raw = from_json(await request.read())
        except ValueError:
            raise web.HTTPBadRequest from None
        return web.Response(status=200 if await take(raw) else 503)

    return web.post(WEBHOOK_PATH, receive)
