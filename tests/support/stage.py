"""The real bot, over HTTP, against the strict sandbox, on a clock that tests move."""

import asyncio
import math
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from unittest.mock import patch

from bot.app import running
from bot.sandbox import Delay, Hang, World, api_app
from bot.settings import LOOPBACK, Settings
from bot.web.serving import listen, local_url, serving
from tests.support.balancer import Balancer
from tests.support.clock import ManualClock
from tests.support.postgres import database_settings

_PATIENCE = 60
_QUIET_TURNS = 30


async def _without_waiting(feed, offset, limit, patience):
    if not patience:
        feed._last_poll = (0, -math.inf)
    return await type(feed).poll(feed, offset, limit, patience)


def _asks_first(message):
    return ":sure:" in (message.buttons[-1].data or "")


class Stage:
    """People act through `world`; `await settle()` lets the bot answer."""

    def __init__(self, data_dir):
        self.clock = ManualClock()
        self.world = World(self.clock, flood_limits=False)
        self.data_dir = data_dir
        self.bot = None
        self.url = None
        self.balancer = None
        self._settings = {"send_rate": 0}
        self._sandbox = AsyncExitStack()
        self._bots = AsyncExitStack()
        self._busy = Counter()
        self._in_threads = set()

    async def __aenter__(self):
        self._watch_threads()
        listener = listen(LOOPBACK, 0)
        self.api_url = local_url(listener)
        await self._sandbox.enter_async_context(serving(api_app(self.world), listener))
        return self

    async def __aexit__(self, *_error):
        if self.bot:
            # A shutdown gives them seconds of real time, but they wait for a clock that no longer moves.
            await self.bot.services.replies.tasks.cancel()
        await self.stop()
        await self._sandbox.aclose()

    async def start(self, *, webhook=False, **settings):
        """Starts a bot, or one more worker. Settings hold for later starts too."""
        self._settings |= settings
        listener = listen(LOOPBACK, 0)
        self.url = local_url(listener)
        # Only the defaults and what the test says: nothing from the environment or a .env file.
        own = {"bot_token": self.world.token, "telegram_api_url": self.api_url, "data_dir": self.data_dir}
        chosen = Settings.model_construct(
            **own | {"public_url": self.url if webhook else None} | self._settings
        )
        self._bots.enter_context(listener)
        if self.balancer:
            self.balancer.workers.append(self.url)
            self._bots.callback(self.balancer.workers.remove, self.url)
        self.bot = await self._bots.enter_async_context(running(chosen, listener, self.clock))
        self._watch(self.bot)
        await self.settle()
        return self.bot

    async def start_workers(self, database_url, count=2, **settings):
        """Webhook workers on one PostgreSQL database, which are given the updates in turn."""
        self.balancer = Balancer()
        public_url = await self._sandbox.enter_async_context(self.balancer.serving())
        workers = []
        for _ in range(count):
            workers.append(
                await self.start(public_url=public_url, **database_settings(database_url), **settings)
            )
        return workers

    async def stop(self):
        # Telegram would hold the last poll for three real seconds, since it repeats its offset.
        with patch.object(self.world.updates, "poll", partial(_without_waiting, self.world.updates)):
            await self._bots.aclose()
        self.bot = None

    async def restart(self, *, after=0, **settings):
        await self.stop()
        self.clock.advance(after)
        return await self.start(**settings)

    async def pace(self):
        """From now on the bot paces itself, and Telegram's flood limits hold."""
        await self.restart(send_rate=30)
        self.world.flood.enabled = True

    async def settle(self):
        """Returns when the bot can do nothing more until someone acts, a hang ends or the clock moves."""
        async with asyncio.timeout(_PATIENCE):
            quiet_turns = 0
            while quiet_turns < _QUIET_TURNS:
                quiet_turns = quiet_turns + 1 if self._is_quiet() else 0
                if self._in_threads:
                    await asyncio.wait(self._in_threads, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.sleep(0)

    async def wait(self, seconds, *, step=None):
        """Moves the clock in one jump, or in steps where what happens on the way matters."""
        end = self.clock.monotonic() + seconds
        await self.settle()
        while (left := end - self.clock.monotonic()) > 0:
            self.clock.advance(min(step or seconds, left))
            await self.settle()

    async def until(self, condition):
        """For work that `settle` cannot see, such as another process's."""
        changed = asyncio.Event()
        self.world.watchers.add(changed.set)
        async with asyncio.timeout(_PATIENCE):
            while not condition():
                changed.clear()
                await changed.wait()
        self.world.watchers.discard(changed.set)

    async def say(self, person, text, chat=None, **details):
        """Says it, and returns the new messages from the bot that the person then sees in that chat."""
        await self.settle()
        before = set(person.received(chat))
        person.say(text, chat, **details)
        await self.settle()
        return [message for message in person.received(chat) if message not in before]

    async def press(self, person, label, where=None):
        press = person.press(label, where)
        await self.settle()
        return press

    async def confirm(self, person, chat=None):
        """Says yes to the newest question that the person sees there. Returns the new messages."""
        await self.settle()
        before = person.received(chat)
        question = next(each for each in reversed(before) if each.buttons and _asks_first(each))
        person.press_data(question.buttons[-1].data, question)
        await self.settle()
        return [message for message in person.received(chat) if message not in before]

    def _is_quiet(self):
        hung = sum(map(self._is_held, self.world.calls if self._busy["api"] else ()))
        if self._in_threads or self._busy["api"] > hung:
            return False
        updates = self.world.updates
        if hung and updates.webhook:
            # The request of an update whose handler hangs stays open.
            in_hand = sum(not arrival.safe for arrival in self.bot.intake._in_hand.values())
            return updates.webhook.open_requests <= in_hand
        return updates.quiet or not (self._busy["poll"] or updates.webhook)

    def _is_held(self, call):
        if call.status is not None or call.method == "getUpdates":
            return False
        if isinstance(call.fault, Delay):
            return self.clock.now() < call.at + call.fault.seconds - 1e-4
        return isinstance(call.fault, Hang) and not call.fault.released.is_set()

    def _watch(self, bot):
        api, call = bot.services.api, bot.services.api.call

        async def counted_call(method, *patience):
            kind = "poll" if method.__api_method__ == "getUpdates" else "api"
            self._busy[kind] += 1
            try:
                return await call(method, *patience)
            finally:
                self._busy[kind] -= 1

        api.call = counted_call

    def _watch_threads(self):
        loop = asyncio.get_running_loop()
        run_in_executor = loop.run_in_executor

        def counted(*arguments):
            work = run_in_executor(*arguments)
            self._in_threads.add(work)
            work.add_done_callback(self._in_threads.discard)
            return work

        self._sandbox.enter_context(patch.object(loop, "run_in_executor", counted))
