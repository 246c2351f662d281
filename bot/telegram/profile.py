"""Registers the command menus and descriptions in each language, when they have changed."""

import hashlib
from contextlib import suppress

import structlog
from aiogram.methods import SetMyCommands, SetMyDescription, SetMyShortDescription, TelegramMethod
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.clock import Clock
from bot.i18n import LANGUAGES, translator
from bot.store.database import Database
from bot.store.errors import DamagedRowError, DatabaseAwayError
from bot.telegram.api import Api
from bot.telegram.failures import CallError

log = structlog.get_logger()

_EVERYWHERE = ("roll", "full", "ask", "pick", "random", "odds", "panel", "init")
PRIVATE_MENU = (*_EVERYWHERE, "mafia", "list", "leave", "privacy", "help")
GROUP_MENU = (
    *_EVERYWHERE,
    "secret",
    "mafia",
    "register",
    "list",
    "vote",
    "leave",
    "nextgame",
    "stats",
    "config",
    "help",
)
_RETRY_AFTER = 30


async def register_profile(api: Api, database: Database, clock: Clock) -> None:
    for language in (None, *LANGUAGES):
        while True:
            try:
                await _register_language(language, api, database, clock)
                break
            except DatabaseAwayError as error:
                log.warning("menus not registered", error=error)
                await clock.sleep(_RETRY_AFTER)


async def _register_language(language: str | None, api: Api, database: Database, clock: Clock) -> None:
    calls = _calls(language)
    digest = hashlib.sha256("".join(call.model_dump_json() for call in calls).encode()).hexdigest()
    record = ("profile", api.bot.id, language or "default")
    with suppress(DamagedRowError):
        if await database.transact(lambda tx: tx.records.get(*record)) == digest:
            return
    while calls:
        try:
            await api.call(calls[0])
            del calls[0]
        except CallError as error:
            if not error.passing:
                return
            await clock.sleep(error.retry_after or _RETRY_AFTER)
    await database.transact(lambda tx: tx.records.put(*record, value=digest))


def _calls(language: str | None) -> list[TelegramMethod[bool]]:
    t = translator(language)

    def menu(commands: tuple[str, ...]) -> list[BotCommand]:
        return [BotCommand(command=name, description=t.plain(f"bot.menu.{name}")) for name in commands]

    private, groups = BotCommandScopeAllPrivateChats(), BotCommandScopeAllGroupChats()
    return [
        SetMyCommands(commands=menu(PRIVATE_MENU), scope=private, language_code=language),
        SetMyCommands(commands=menu(GROUP_MENU), scope=groups, language_code=language),
        SetMyDescription(description=t.plain("bot.description"), language_code=language),
        SetMyShortDescription(short_description=t.plain("bot.short_description"), language_code=language),
    ]
