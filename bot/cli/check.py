"""`dicedon check`: tests what the bot needs, changes nothing at Telegram, and says what to mend."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator
from typing import Literal

from aiogram.methods import GetWebhookInfo
from aiogram.types import WebhookInfo

from bot.clock import Clock
from bot.errors import OperatorError
from bot.logs import configure_logging
from bot.mafia import FORMAT_VERSION
from bot.settings import Settings, load_settings
from bot.store.opening import open_database
from bot.telegram.api import Api
from bot.web.webhook import WEBHOOK_PATH

_Finding = tuple[Literal["ok", "note", "FAIL"], str]


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments."""


def execute(arguments: argparse.Namespace) -> int:
    configure_logging("critical")
    try:
        return asyncio.run(_report(load_settings()))
    except OperatorError as error:
        print(error, file=sys.stderr)
        return 1


async def _report(settings: Settings) -> int:
    findings = [*[finding async for finding in _telegram(settings)], _database(settings)]
    for verdict, sentence in findings:
        print(f"{verdict:<5}{sentence}")
    return int(any(verdict == "FAIL" for verdict, _ in findings))


async def _telegram(settings: Settings) -> AsyncIterator[_Finding]:
    if not settings.bot_token:
        yield "FAIL", "BOT_TOKEN is not set: send /newbot to @BotFather, and put the token in .env."
        return
    api = Api(settings.bot_token, settings.telegram_api_url, Clock(), settings.proxy)
    try:
        me = await api.identify()
        if settings.proxy:
            yield "ok", f"The Bot API answers through the proxy in {settings.proxy.setting}."
        yield "ok", f"The token is @{me.username}'s."
        yield _webhook(await api.attempt(GetWebhookInfo()), settings.public_url)
        if me.supports_inline_queries:
            yield "ok", "Inline mode is on."
        else:
            yield "FAIL", "Inline mode is off: send /setinline to @BotFather, then /setinlinefeedback."
        if not me.can_join_groups:
            yield "FAIL", "The bot cannot be added to groups: send /setjoingroups to @BotFather."
    except OperatorError as error:
        yield "FAIL", str(error)
    finally:
        await api.close()


def _webhook(info: WebhookInfo | None, public_url: str | None) -> _Finding:
    if info is None:
        return "FAIL", "Telegram did not say how the webhook stands: try again."
    if not public_url:
        if info.url:
            return (
                "note",
                "A webhook is set, and `dicedon run` will remove it: set PUBLIC_URL to keep using one.",
            )
        return "ok", "No webhook is set, as long polling needs."
    if info.url != public_url + WEBHOOK_PATH:
        return "note", "The webhook does not point at PUBLIC_URL yet: `dicedon run` will set it."
    if info.pending_update_count and info.last_error_message:
        return "FAIL", f"Telegram cannot reach the webhook ({info.last_error_message}): check PUBLIC_URL."
    return "ok", "The webhook points at PUBLIC_URL."


def _database(settings: Settings) -> _Finding:
    try:
        with open_database(settings, game_format=FORMAT_VERSION, upgrade=False):
            return (
                "ok",
                f"The {'PostgreSQL' if settings.database_url else 'SQLite'} database opens with the key.",
            )
    except OperatorError as error:
        return "FAIL", str(error)
