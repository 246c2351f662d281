"""Takes updates one by one, drops repeats and the unreadable, and keeps each chat's in order."""

import asyncio
import time

import structlog
from aiogram.types import Update
from cachetools import FIFOCache

from bot import metrics
from bot.clock import Clock
from bot.hosting.room import NewerFormatError
from bot.store.errors import DatabaseAwayError
from bot.tasks import Tasks
from bot.telegram.updates.router import Router

log = structlog.get_logger()

_REMEMBERED_UPDATES = 10_000


class Intake:
    def __init__(self, router: Router, clock: Clock) -> None:
        self.tasks = Tasks()
        self.last_arrival = clock.now()
        self._clock = clock
        self._router = router
        self._handled: FIFOCache[int, None] = FIFOCache(_REMEMBERED_UPDATES)
        self._last_in_line: dict[int | None, asyncio.Task[bool]] = {}

    def accept(self, update: Update | None) -> asyncio.Task[bool]:
        """The task gives True when the update may be confirmed, and False when it must come again."""
        self.last_arrival = self._clock.now()
        line = _line(update)
        task = self.tasks.spawn(self._handle(update, self._last_in_line.get(line)))
        if line is not None:
            self._last_in_line[line] = task
            task.add_done_callback(lambda _: self._leave_line(line, task))
        return task

    def _leave_line(self, line: int, task: asyncio.Task[bool]) -> None:
        if self._last_in_line.get(line) is task:
            del self._last_in_line[line]

    async def _handle(self, update: Update | None, ahead: asyncio.Task[bool] | None) -> bool:
        if ahead and not await ahead:
            return False
        outcome = "unreadable" if update is None else await self._outcome(update)
        metrics.UPDATES.labels(outcome).inc()
        return outcome != "deferred"

    async def _outcome(self, update: Update) -> str:
        if update.update_id in self._handled:
            return "repeated"
        started, outcome = time.perf_counter(), "handled"
        try:
            await self._router.route(update)
        except (DatabaseAwayError, NewerFormatError) as error:
            log.error("update deferred", error=error)
            return "deferred"
        except Exception as error:
            # Confirmed all the same: it would fail again, and block what is behind it.
            log.error("update failed", error=error)
            outcome = "failed"
        self._handled[update.update_id] = None
        metrics.UPDATE_SECONDS.observe(time.perf_counter() - started)
        return outcome


def _line(update: Update | None) -> int | None:
    """Updates in one line are handled one after another; None waits for nothing."""
    if update is None:
        return None
    if press := update.callback_query:
        return press.message.chat.id if press.message else press.from_user.id
    event = update.message or update.my_chat_member or update.chat_member
    return event.chat.id if event else None
