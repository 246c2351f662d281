"""Finds an update's handler in a table.

aiogram's dispatcher is not used: it confirms updates whose handlers failed, and trying its filters in turn
costs more than a roll does.
"""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from aiogram.types import (
    CallbackQuery,
    ChatMemberUpdated,
    ChosenInlineResult,
    InlineQuery,
    Message,
    Update,
)

from bot.limits import Verdict
from bot.telegram.updates.incoming import Press, Said, Services
from bot.telegram.usage import log_usage

UPDATE_KINDS = [
    "message",
    "callback_query",
    "inline_query",
    "chosen_inline_result",
    "my_chat_member",
    "chat_member",
]

# Right-to-left keyboards put direction marks around a command.
_MARKS = "\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069"
_COMMAND = re.compile(
    rf"[{_MARKS}]*(?P<prefix>[/!])(?P<name>\w+)(?:@(?P<bot>\w+))?[{_MARKS}]*(?:\s+(?P<arguments>.*))?",
    re.DOTALL,
)

SaidHandler = Callable[[Said], Awaitable[None]]


@dataclass
class Routes:
    """Each feature adds its handlers here."""

    commands: dict[str, SaidHandler] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    bang_commands: set[str] = field(default_factory=set)
    """The commands that may be typed as `!verb` too."""
    presses: dict[str, Callable[[Press], Awaitable[None]]] = field(default_factory=dict)
    """By the part of a button's data before the first colon."""
    inline_query: Callable[[InlineQuery], Awaitable[None]] | None = None
    chosen_result: Callable[[ChosenInlineResult], Awaitable[None]] | None = None
    every_message: Callable[[Said], Awaitable[None]] | None = None
    """Sees commands too, before their handlers do."""
    talk: SaidHandler | None = None
    """For private messages that are not commands."""
    membership: Callable[[ChatMemberUpdated, int], Awaitable[None]] | None = None


class Router:
    def __init__(self, routes: Routes, services: Services) -> None:
        self._routes = routes
        self._services = services
        self._messages = services.throttle(20, 30)
        self._presses = services.throttle(30, 15)

    async def route(self, update: Update) -> None:
        routes = self._routes
        membership = update.my_chat_member or update.chat_member
        if update.message:
            await self._message(update.message, update.update_id)
        elif update.callback_query:
            await self._press(update.callback_query, update.update_id)
        elif update.inline_query and routes.inline_query:
            await routes.inline_query(update.inline_query)
        elif update.chosen_inline_result and routes.chosen_result:
            await routes.chosen_result(update.chosen_inline_result)
        elif membership and routes.membership:
            await routes.membership(membership, update.update_id)

    async def _message(self, message: Message, update_id: int) -> None:
        if message.from_user is None:
            return
        said = Said(self._services, update_id, message, message.from_user)
        self._read_command(said)
        if self._routes.every_message:
            await self._routes.every_message(said)
        handler = self._routes.commands.get(said.command) or (self._routes.talk if said.private else None)
        if handler is None:
            return
        sender = (message.sender_chat or said.user).id
        verdict = self._messages.judge(sender)
        if verdict is Verdict.WARN:
            said.reply(said.t("bot.slow_down"))
        elif verdict is Verdict.ALLOW:
            await handler(said)
            if said.command:
                log_usage(self._services.keys, sender, said.command, said.surface, said.shape)

    def _read_command(self, said: Said) -> None:
        message = said.message
        typed = _COMMAND.fullmatch(message.text or message.caption or "")
        # A forwarded command, or one that an inline result spells out, is not the sender's own.
        if typed is None or message.forward_origin or message.via_bot:
            return
        if typed["bot"] and typed["bot"].lower() != self._services.username.lower():
            return
        name, bang = typed["name"].lower(), typed["prefix"] == "!"
        name = self._routes.aliases.get(name, name)
        if name in (self._routes.bang_commands if bang else self._routes.commands):
            said.command, said.arguments, said.bang = name, (typed["arguments"] or "").strip(), bang

    async def _press(self, query: CallbackQuery, update_id: int) -> None:
        prefix, _, data = (query.data or "").partition(":")
        press = Press(self._services, update_id, query, data)
        verdict = self._presses.judge(press.user.id)
        if verdict is Verdict.WARN:
            press.answer(press.t.plain("bot.slow_down"))
        elif prefix not in self._routes.presses:
            press.answer(press.t.plain("bot.stale_button"))
        elif verdict is Verdict.ALLOW:
            await self._routes.presses[prefix](press)
        press.answer()
