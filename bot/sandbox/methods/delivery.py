"""How the bot asks for its updates: by polling, or at a webhook."""

import re

from bot.sandbox.errors import ApiError, Json, present
from bot.sandbox.params import Params
from bot.sandbox.webhook import Webhook
from bot.sandbox.world import World

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
MAX_CONNECTIONS = 100


async def get_updates(world: World, params: Params) -> list[Json]:
    _note_allowed_updates(world, params)
    limit = min(max(params.number("limit", MAX_BATCH), 1), MAX_BATCH)
    patience = min(max(params.number("timeout"), 0), MAX_POLL_SECONDS)
    return await world.updates.poll(params.number("offset"), limit, patience)


async def set_webhook(world: World, params: Params) -> bool:
    url, secret = params.text("url"), params.text("secret_token")
    if not re.fullmatch("[A-Za-z0-9_-]{0,256}", secret):
        raise ApiError(400, "secret token contains unallowed characters")
    _note_allowed_updates(world, params)
    connections = min(max(params.number("max_connections", 40), 1), MAX_CONNECTIONS)
    webhook = Webhook(world.updates, url, secret, connections) if url else None
    await world.updates.set_webhook(webhook, drop_pending=params.flag("drop_pending_updates"))
    return True


async def delete_webhook(world: World, params: Params) -> bool:
    await world.updates.set_webhook(None, drop_pending=params.flag("drop_pending_updates"))
    return True


def get_webhook_info(world: World, params: Params) -> Json:
    feed = world.updates
    info = {"url": "", "has_custom_certificate": False, "pending_update_count": feed.pending}
    if webhook := feed.webhook:
        info |= {"url": webhook.url, "max_connections": webhook.max_connections} | webhook.last_error
    return info | present(allowed_updates=feed.allowed or None)


def _note_allowed_updates(world: World, params: Params) -> None:
    if "allowed_updates" in params:
        world.updates.allowed = params.array("allowed_updates")
