"""`dicedon run`: the bot, on Telegram or, with no token, in the sandbox chat."""

import argparse
import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import structlog

from bot import __version__
from bot.clock import Clock
from bot.errors import OperatorError
from bot.logs import configure_logging
from bot.settings import LOOPBACK, Settings, load_settings
from bot.web.serving import allow_many_connections, listen, local_url, serving

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

if TYPE_CHECKING:
    from bot.app import RunningBot

log = structlog.get_logger()

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or from .env; docs/hosting.md lists them."


def execute(arguments: argparse.Namespace) -> int:
    try:
        settings = load_settings()
        configure_logging(settings.log_level)
        allow_many_connections()
        with listen(settings.listen_host if settings.bot_token else LOOPBACK, settings.port) as listener:
            run_loop(_run(settings, listener))
    except OperatorError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


async def _run(settings: Settings, listener: socket.socket) -> None:
    # Imported only now: a bad setting or a busy port should not wait seconds for aiogram.
    from bot.app import running
    from bot.telegram.api import REFUSED_TOKEN

    loop = asyncio.get_running_loop()
    stop = loop.create_task(asyncio.Event().wait())
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            loop.add_signal_handler(signal_number, stop.cancel)
    started = running(settings, listener, Clock()) if settings.bot_token else _in_sandbox(settings, listener)
    async with AsyncExitStack() as stack:
        # A Telegram that does not answer can hold the start up for longer than a host waits after SIGTERM.
        starting = loop.create_task(stack.enter_async_context(started))
        stop.add_done_callback(lambda _: starting.cancel())
        await asyncio.wait([starting])
        if starting.cancelled():
            return
        bot = starting.result()
        # What is loaded by now lives for ever, and the collector would stall the loop walking it.
        gc.freeze()
        # An update's objects are freed by their counts, so frequent collections find next to nothing.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if settings.bot_token:
            updates = "webhook" if settings.public_url else "polling"
            log.info("started", version=__version__, updates=updates, port=listener.getsockname()[1])
        refused = loop.create_task(bot.services.api.token_refused.wait())
        await asyncio.wait([stop, refused], return_when=asyncio.FIRST_COMPLETED)
        if refused.done():
            raise OperatorError(REFUSED_TOKEN)


@asynccontextmanager
async def _in_sandbox(settings: Settings, listener: socket.socket) -> AsyncIterator["RunningBot"]:
    """The sandbox's people are forgotten when it stops, so their games live in a temporary folder."""
    from bot.app import running
    from bot.sandbox import World, api_app
    from bot.sandbox.page import add_chat_page

    clock = Clock()
    world = World(clock, flood_limits=False)
    with TemporaryDirectory(prefix="dicedon-sandbox-") as folder, listen(LOOPBACK, 0) as api_listener:
        apart = {"data_dir": Path(folder), "database_url": None, "secret_key": None}
        local = {"telegram_api_url": local_url(api_listener), "public_url": None, "host": None}
        direct = {"telegram_proxy": None, "no_proxy": "*"}
        # One person playing every seat is far quicker than a group, and would only be made to wait.
        sandboxed = settings.model_copy(
            update={**apart, **local, **direct, "bot_token": world.token, "send_rate": 0}
        )
        address = local_url(listener)
        async with (
            serving(api_app(world), api_listener),
            running(
                sandboxed,
                listener,
                clock,
                site_url=address,
                extend_site=lambda site: add_chat_page(site, world),
            ) as bot,
        ):
            print(f"No BOT_TOKEN is set, so this is the sandbox chat. Open {address}/", flush=True)
            yield bot
