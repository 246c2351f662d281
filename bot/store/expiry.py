"""Deletes expired records. They cannot be read from the moment they expire, so this need not be prompt."""

import structlog

from bot.clock import Clock
from bot.store.database import Database
from bot.store.errors import StoreError

log = structlog.get_logger()

_EVERY_SECONDS = 600


async def keep_deleting_expired(database: Database, clock: Clock) -> None:
    while True:
        try:
            await database.transact(lambda tx: tx.records.delete_expired(clock.now()))
        except StoreError as error:
            log.warning("expired records not deleted", error=error)
        await clock.sleep(_EVERY_SECONDS)
