"""`/health` and `/metrics`, for the operator."""

import asyncio
from collections.abc import Callable
from math import nan
from typing import TypeVar

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.settings import LOOPBACK, Settings
from bot.store.database import Database, Transaction
from bot.store.errors import StoreError
from bot.web.serving import header_matches

T = TypeVar("T")

_DATABASE_TIMEOUT = 3


def health_route(database: Database, updates_arrive: Callable[[], bool]) -> web.RouteDef:
    async def health(_request: web.Request) -> web.Response:
        answer = await _ask(database, lambda tx: [tx.rooms.find(("health", 0))])
        checks = {"database": answer is not None, "updates": updates_arrive()}
        healthy = all(checks.values())
        report = {
            name: "ok" if passed else "failing" for name, passed in {"status": healthy, **checks}.items()
        }
        return web.json_response(report, status=200 if healthy else 503)

    return web.get("/health", health)


def metrics_route(database: Database, settings: Settings) -> web.RouteDef:
    # With PUBLIC_URL, even a loopback port has a proxy in front of it.
    local_only = settings.listen_host == LOOPBACK and not settings.public_url

    async def report(request: web.Request) -> web.Response:
        token = settings.metrics_token
        if not (header_matches(request, "Authorization", f"Bearer {token}") if token else local_only):
            raise web.HTTPNotFound
        # The other figures matter most when the database is away.
        games, queued = await _ask(database, lambda tx: (tx.rooms.count(), tx.outbox.count())) or (nan, nan)
        metrics.GAMES.set(games)
        metrics.QUEUED.set(queued)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return web.get("/metrics", report)


async def _ask(database: Database, question: Callable[[Transaction], T]) -> T | None:
    try:
        async with asyncio.timeout(_DATABASE_TIMEOUT):
            return await database.transact(question)
    except (StoreError, TimeoutError):
        return None
