"""The `dicedon` command as an operator runs it, against a sandbox served from another thread."""

import asyncio
import os
import threading
from contextlib import AsyncExitStack

import pytest

from bot.cli import main
from bot.sandbox import World, api_app
from bot.settings import LOOPBACK, Settings
from bot.web.serving import listen, local_url, serving


@pytest.fixture
def world(monkeypatch, tmp_path):
    """A sandbox, and an environment and a working folder that hold only the settings which lead to it."""
    world, stack, loop = World(), AsyncExitStack(), asyncio.new_event_loop()
    listener = listen(LOOPBACK, 0)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOT_TOKEN", world.token)
    monkeypatch.setenv("TELEGRAM_API_URL", local_url(listener))
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("HOST", LOOPBACK)
    monkeypatch.setenv("PORT", "0")
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    asyncio.run_coroutine_threadsafe(
        stack.enter_async_context(serving(api_app(world), listener)), loop
    ).result()
    yield world
    asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def dicedon(world, monkeypatch, capsys, logs):
    """`dicedon("check", PORT="1")` gives the status and all that was printed."""

    def dicedon(command, **environment):
        # It would reconfigure the whole test process.
        monkeypatch.setattr(f"bot.cli.{command}.configure_logging", lambda _level: None)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        status = main([command])
        return status, "".join(capsys.readouterr())

    return dicedon
