"""Takes raw updates one by one, drops repeats and the unreadable, and keeps each chat's in order."""

import asyncio
import time
from typing import Any

import structlog
from aiogram import Bot
from aiogram.types import Update
from cachetools import FIFOCache
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError

from bot import metrics
from bot.clock import Clock
from bot.hosting.room import NewerFormatError
from bot.tasks import Tasks
from bot.telegram.updates.router import Router

log = structlog.get_logger()

_REMEMBERED_UPDATES = 10_000
# The database is away or read-only, or the game is for a newer worker to play.
_TRY_AGAIN = (OperationalError, InterfaceError, InternalError, NewerFormatError)


class Intake:
    def __init__(self, router: Router, bot: Bot, clock: Clock) -> None:
        self.tasks = Tasks()
        self.last_arrival = clock.now()
        self._clock = clock
        self._router = router
        self._bot = bot
        self._handled: FIFOCache[int, None] = FIFOCache(_REMEMBERED_UPDATES)
        self._last_in_line: dict[int | None, asyncio.Task[bool]] = {}

    def accept(self, raw: Any) -> asyncio.Task[bool]:
        """The task gives True when the update may be confirmed, and False when it must come again."""
        self.last_arrival = self._clock.now()
        update = self._parse(raw)
        line = _line(update)
        task = self.tasks.spawn(self._handle(update, self._last_in_line.get(line)))
        if line is not None:
            self._last_in_line[line] = task
            task.add_done_callback(lambda _: self._leave_line(line, task))
        return task

    def _parse(self, raw: Any) -> Update | None:
        try:
            return Update.model_validate(raw, context={"bot": self._bot})
        except Exception as error:  # aiogram's own validators raise more than pydantic's errors
            log.warning("unreadable update", error=error)
        # A press can do without its message, and one on an ephemeral message may come with no chat.
        match raw:
            case {"callback_query": {"message": _, **press}}:
                return self._parse({**raw, "callback_query": press})
        return None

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
        except _TRY_AGAIN as error:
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
