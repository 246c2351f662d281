# ruff: noqa: F811  (imported fixtures)
import asyncio
from types import SimpleNamespace

import pytest

from bot.mafia import FORMAT_VERSION
from bot.settings import load_settings
from bot.store.opening import open_database
from bot.store.rooms import SavedRoom
from tests.support.terminal import dicedon, world  # noqa: F401

URL = "https://dice.example.org"


def failures(outcome):
    status, printed = outcome
    failed = [line for line in printed.splitlines() if line.startswith("FAIL")]
    assert status == bool(failed)
    return "\n".join(failed)


def test_a_sound_set_up_passes_and_nothing_is_changed(dicedon, world):
    status, printed = dicedon("check")
    assert status == 0
    assert [line.split()[0] for line in printed.splitlines()] == ["ok"] * 4
    assert "@dicedon_bot" in printed
    assert set(world.call_counts) == {"getMe", "getWebhookInfo"}


@pytest.mark.parametrize(("token", "cure"), [("", "/newbot"), ("1:revoked", "/token")])
def test_a_missing_or_refused_token_fails_and_the_database_is_still_checked(dicedon, token, cure):
    outcome = dicedon("check", BOT_TOKEN=token)
    assert cure in failures(outcome)
    assert "database opens" in outcome[1]


def test_inline_mode_must_be_on(dicedon, world):
    world.inline_mode = False
    assert "/setinline" in failures(dicedon("check"))


def test_the_webhook_is_compared_with_public_url(dicedon, world):
    assert "`dicedon run` will set it" in dicedon("check", PUBLIC_URL=URL)[1]
    world.updates.inject({})
    world.updates.webhook = SimpleNamespace(url=f"{URL}/webhook", max_connections=40, last_error={})
    try:
        assert "points at PUBLIC_URL" in dicedon("check")[1]
        world.updates.webhook.last_error = {"last_error_date": 1, "last_error_message": "Connection refused"}
        assert "Connection refused" in failures(dicedon("check"))
        assert "will remove it" in dicedon("check", PUBLIC_URL="")[1]
    finally:
        world.updates.webhook = None


def test_a_wrong_key_or_a_newer_game_fails(dicedon):
    with open_database(load_settings()) as database:
        assert "key does not open" in failures(dicedon("check", SECRET_KEY="another"))
        asyncio.run(database.transact(lambda tx: tx.rooms.save(SavedRoom(b"r", FORMAT_VERSION + 1, b""), 0)))
    assert "newer Dicedon" in failures(dicedon("check", SECRET_KEY=""))
