"""The real bot as a process that can die at once, on a machine that starts it again.

A process reaches the outside only through its database and its calls. Once it is dead it reaches neither.
"""

import asyncio
import json
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from inspect import isawaitable
from unittest.mock import patch

from aiogram.client.session.base import BaseSession
from aiogram.exceptions import TelegramNetworkError

from bot.app import running
from bot.errors import OperatorError
from bot.sandbox.errors import ApiError, too_many_requests
from bot.sandbox.methods import METHODS
from bot.sandbox.params import Params
from bot.settings import LOOPBACK, Settings
from bot.store.database import Database
from bot.store.errors import DatabaseAwayError
from bot.store.opening import open_database
from bot.telegram import profile
from bot.telegram.delivery.outbox_sender import OutboxSender
from bot.telegram.session import Session
from tests.simulation.loop import LoopClock
from tests.simulation.troubles import OF_CALLS, OF_TRANSACTIONS, Mishap, Point

CURRENT = ContextVar("process", default=None)
_menus = cache(profile._calls)
_ONE_WAY = (0.005, 0.06)
_SLOW_ANSWER = (1, 8)


class Process:
    def __init__(self):
        self.tasks = {}
        self.death = asyncio.get_running_loop().create_future()


class Machine:
    def __init__(self, world, folder, chance, troubles, ledger):
        self.world, self.chance, self.troubles, self.ledger = world, chance, troubles, ledger
        self.clock = LoopClock()
        self.down_for = 0
        self._started = asyncio.Event()
        self._process = None
        self._settings = Settings.model_construct(
            bot_token=world.token,
            telegram_api_url=f"http://{LOOPBACK}",
            data_dir=folder,
            secret_key=chance.randbytes(32).hex(),
            send_rate=30 if world.flood.enabled else 0,
        )

    async def run(self):
        asyncio.get_running_loop().set_task_factory(_task_of_process)
        with self._without_sockets():
            while True:
                process = self._process = Process()
                life = asyncio.create_task(self._live(process))
                self._started.set()
                try:
                    await asyncio.wait([life, process.death], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    self.kill(process, None)
                    await _bury(process, life)
                down_for, self.down_for = self.down_for, 0
                await asyncio.sleep(down_for + self.chance.uniform(0.05, 1))

    async def process(self):
        await self._started.wait()
        return self._process

    def kill(self, process, point):
        if not process.death.done():
            process.death.set_result(None)
            self._started.clear()
            self.ledger.note_death()
            self.troubles.counts.update([point] if point else [])

    def pass_by(self, point=None):
        """Returns only in a process that lives on."""
        process = CURRENT.get()
        if point and not process.death.done() and self.troubles.strikes(point):
            self.kill(process, point)
        if process.death.done():
            raise asyncio.CancelledError

    def set_clock(self, seconds):
        self.clock.error += seconds
        self.ledger.note_interruption()

    async def _live(self, process):
        CURRENT.set(process)
        try:
            async with running(self._settings, None, self.clock):
                self.ledger.note_interruption()
                await asyncio.Event().wait()
        except (OperatorError, DatabaseAwayError):
            self.troubles.counts["failed starts"] += 1

    @contextmanager
    def _without_sockets(self):
        """The engine outlives the processes, which spares each the migrations and compiling its queries."""
        wake = OutboxSender.wake
        with (
            open_database(self._settings) as opened,
            patch.multiple(
                "bot.app",
                open_database=lambda *_, **__: nullcontext(_MortalDatabase(opened, self)),
                sole_use=lambda _: nullcontext(),
                serving=lambda *_: nullcontext(),
                add_manual=lambda *_: None,
            ),
            patch("bot.telegram.profile._calls", lambda language: list(_menus(language))),
            patch("bot.telegram.api.Session", lambda *_: _Wire(self)),
            # The order of a set of bytes differs from one interpreter to the next.
            patch.object(OutboxSender, "wake", lambda sender, chats: wake(sender, sorted(chats))),
        ):
            yield


def _task_of_process(loop, work, **details):
    task = asyncio.Task(work, loop=loop, **details)
    if process := CURRENT.get():
        process.tasks[task] = None
        task.add_done_callback(process.tasks.pop)
    return task


async def _bury(process, life):
    while tasks := [task for task in (life, *process.tasks) if not task.done()]:
        for task in tasks:
            task.cancel()
        await asyncio.sleep(0)
    if not life.cancelled():
        life.result()


class _MortalDatabase(Database):
    def __init__(self, opened, machine):
        super().__init__(opened._engine, opened.keys)
        self._machine = machine

    def _atomically(self, work):
        machine, troubles = self._machine, self._machine.troubles
        mishap, wrote = None, False

        def troubled(connection):
            nonlocal mishap, wrote
            if troubles.database_is_away:
                raise DatabaseAwayError
            driver = connection.connection.driver_connection
            changes = driver.total_changes
            outcome = work(connection)
            if wrote := driver.total_changes > changes:
                machine.pass_by(Point.IN_TRANSACTION)
                mishap = troubles.mishap(OF_TRANSACTIONS)
            if mishap is Mishap.ROLLED_BACK:
                raise DatabaseAwayError
            return outcome

        machine.pass_by()
        with machine.ledger.transaction():
            outcome = super()._atomically(troubled)
        machine.pass_by(Point.AFTER_TRANSACTION if wrote else None)
        if mishap is Mishap.COMMIT_UNHEARD:
            self.is_away = True
            raise DatabaseAwayError
        return outcome


class _Wire(Session):
    """Calls the sandbox's methods directly. aiogram still writes each request and reads each answer."""

    def __init__(self, machine):
        BaseSession.__init__(self)  # it needs no connections
        self._machine = machine

    async def make_request(self, bot, method, timeout=None):  # noqa: ASYNC109
        machine, chance = self._machine, self._machine.chance
        machine.pass_by(Point.BEFORE_CALL)
        await asyncio.sleep(chance.uniform(*_ONE_WAY))
        machine.pass_by()
        mishap = machine.troubles.mishap(OF_CALLS)
        status, answer = await self._answer(method.__api_method__, self._params(bot, method), mishap)
        machine.pass_by(Point.IN_FLIGHT)
        await asyncio.sleep(chance.uniform(*_SLOW_ANSWER if mishap is Mishap.SLOW_ANSWER else _ONE_WAY))
        machine.pass_by()
        if mishap is Mishap.LOST_ANSWER:
            raise TelegramNetworkError(method, "the connection broke")
        return self.check_response(bot, method, status, answer).result

    async def _answer(self, name, params, mishap):
        if mishap is Mishap.BAD_GATEWAY:
            return 502, "<html>502 Bad Gateway</html>"
        try:
            if mishap is Mishap.FLOOD:
                raise too_many_requests(self._machine.chance.randint(1, 7))
            if name == "getUpdates":
                self._machine.ledger.note_offset(params.number("offset"))
            result = METHODS[name](self._machine.world, params)
            result = await result if isawaitable(result) else result
        except ApiError as error:
            return error.code, json.dumps(error.to_json())
        self._machine.ledger.note_call(name, params, result, unanswered=mishap is Mishap.LOST_ANSWER)
        return 200, json.dumps({"ok": True, "result": result})

    def _params(self, bot, method):
        files, fields = {}, method.model_dump(warnings=False)
        params = {name: self.prepare_value(value, bot=bot, files=files) for name, value in fields.items()}
        return Params(
            {name: value for name, value in params.items() if value},
            **{name: file.data for name, file in files.items()},
        )

    async def close(self):
        pass
