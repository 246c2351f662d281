"""The usage log: what was used and where, by a keyed hash of whom."""

from typing import Literal

import structlog

from bot import metrics
from bot.store.keys import Keys

Surface = Literal["private", "group", "inline"]
log = structlog.get_logger()


def log_usage(keys: Keys, user_id: int, command: str, surface: Surface, shape: str | None = None) -> None:
    metrics.COMMANDS.labels(command, surface).inc()
    user = keys.hash("usage", user_id)[:8].hex()
    log.info("usage", command=command, surface=surface, shape=shape, user=user)
