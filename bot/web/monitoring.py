"""`/health` and `/metrics`, for the operator."""

import asyncio
from collections.abc import Callable, Mapping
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


def health_route(database: Database, parts: Mapping[str, Callable[[], bool]]) -> web.RouteDef:
    probe: asyncio.Task[bool | None] | None = None

    async def health(_request: web.Request) -> web.Response:
        nonlocal probe
        # The route is public, so requests that come together share one write.
        if probe is None or probe.done():
            probe = asyncio.create_task(_ask(database, _takes_writes))
        checks = {"database": await asyncio.shield(probe), **{name: works() for name, works in parts.items()}}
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


def _takes_writes(tx: Transaction) -> bool:
    tx.records.put("health", value=True)
    return True


async def _ask(database: Database, question: Callable[[Transaction], T]) -> T | None:
    try:
        async with asyncio.timeout(_DATABASE_TIMEOUT):
            return await database.transact(question)
    except (StoreError, TimeoutError):
        return None
