# ruff: noqa: F811  (imported fixtures)
import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot import __version__
from bot.cli import main
from bot.sandbox import ApiError, Hang, Refuse
from bot.settings import LOOPBACK, load_settings
from bot.web.serving import listen
from tests.support.players import Party
from tests.support.terminal import dicedon, world  # noqa: F401

ROOT = Path(__file__).parents[2]


@pytest.fixture
def refusal(dicedon):
    """The one sentence with which `run` ends."""

    def refusal(**environment):
        status, printed = dicedon("run", **environment)
        assert status == 1
        assert printed.endswith(".\n")
        assert printed.count("\n") == 1
        return printed

    return refusal


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOT_TOKEN", "a secret with spaces"),
        ("TELEGRAM_API_URL", "localhost:8081"),
        ("PUBLIC_URL", "dice.example.org"),
        ("PUBLIC_URL", "https://dice.example.org/#top"),
        ("TELEGRAM_PROXY", "tg://proxy?server=a.example&secret=dd00"),
        ("TELEGRAM_PROXY", "socks5://ann:pass#word@localhost:1080"),
        ("TELEGRAM_PROXY", "http://localhost:port"),
        ("HTTPS_PROXY", "ftp://localhost"),
        ("PORT", "eighty"),
        ("PORT", "70000"),
        ("HOST", "two..dots.é"),
        ("DATA_DIR", "~no-such-user/data"),
        ("DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://ann:password@localhost/dicedon"),
        ("DATABASE_URL", "postgres://ann:password@localhost/needs-a-key"),
        ("SEND_RATE", "-1"),
        ("SEND_RATE", "nan"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(refusal, name, value):
    sentence = refusal(**{name: value})
    assert name in sentence
    assert value not in sentence.replace("https://dice.example.org.", "")


@pytest.mark.usefixtures("world")
def test_a_dotenv_file_is_read_as_editors_save_it():
    Path(".env").write_bytes(
        b'\xef\xbb\xbfSEND_RATE = 5 # slow\r\nexport LOG_LEVEL=" DEBUG"\r\nPUBLIC_URL=\r\n'
    )
    settings = load_settings()
    assert (settings.send_rate, settings.log_level, settings.public_url) == (5, "debug", None)


def test_a_dotenv_file_in_utf_16_is_refused(refusal):
    Path(".env").write_text("PORT=1", "utf-16")
    assert "save it as UTF-8" in refusal()


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"dicedon {__version__}\n"


def test_a_port_in_use(refusal):
    with listen(LOOPBACK, 0) as taken:
        assert "in use: set PORT" in refusal(PORT=str(taken.getsockname()[1]))


def test_a_refused_token_and_then_a_wrong_key(refusal):
    assert "Telegram refused BOT_TOKEN" in refusal(BOT_TOKEN="1:revoked")
    assert "key does not open this database" in refusal(SECRET_KEY="another")


def test_a_database_server_that_is_down(refusal):
    with listen(LOOPBACK, 0) as closed:
        url = f"postgres://{LOOPBACK}:{closed.getsockname()[1]}/dicedon"
    assert "that the server is up" in refusal(DATABASE_URL=url, SECRET_KEY="key")


def test_a_refused_webhook(refusal, world):
    world.faults.add(Refuse(ApiError(400, "bad webhook: An HTTPS URL must be provided")), "setWebhook")
    assert "set PUBLIC_URL" in refusal(PUBLIC_URL=f"http://{LOOPBACK}")


def test_a_token_revoked_while_running_ends_the_run(refusal, world):
    world.faults.add(Refuse(ApiError(401)), "getUpdates", times=None)
    assert "Telegram refused BOT_TOKEN" in refusal()


def test_sigterm_ends_a_start_that_telegram_holds_up(dicedon, world):
    world.faults.hook = lambda _call: os.kill(os.getpid(), signal.SIGTERM) or Hang()
    assert dicedon("run") == (0, "")
    assert world.call_counts == {"getMe": 1}


async def test_sigterm_finishes_the_work_in_hand_and_the_game_goes_on(bare_stage, logs, tmp_path):
    stage = bare_stage
    await stage.start()
    party = await Party.playing(stage, 5)
    await stage.stop()
    hang = Hang()
    stage.world.faults.add(hang, "sendMessage", chat_id=party.group.id)
    for person in party.people:
        party.tap(person, "sleep")
    settings = {
        "BOT_TOKEN": stage.world.token,
        "TELEGRAM_API_URL": stage.api_url,
        "DATA_DIR": str(stage.data_dir),
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run"),
        cwd=tmp_path,
        env=settings | {"PORT": "0", "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    try:
        await asyncio.wait_for(hang.reached.wait(), 120)
    finally:
        process.terminate()
    hang.release()
    printed, _ = await process.communicate()
    assert process.returncode == 0
    assert [(line["event"], line["version"]) for line in map(json.loads, printed.splitlines())] == [
        ("started", __version__)
    ]
    assert stage.world.updates.pending == 0

    await stage.start()
    assert party.transcript.count("Nobody died in the night") == 1
    assert party.board.text.startswith("Day 1")


def test_every_command_but_run_and_check_loads_without_aiogram():
    program = """
import importlib, sys, bot.cli
for name in bot.cli._COMMANDS.keys() - {"run", "check"}:
    importlib.import_module(f"bot.cli.{name}")
sys.exit("aiogram" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
