"""Finds an update's handler in a table.

aiogram's dispatcher is not used: it confirms updates whose handlers failed, and trying its filters in turn
costs more than a roll does.
"""

import re
from collections.abc import Awaitable, Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiogram.types import (
    CallbackQuery,
    ChatMemberUpdated,
    ChosenInlineResult,
    InlineQuery,
    Message,
    Update,
)
from cachetools import FIFOCache

from bot.hosting.room import NewerFormatError
from bot.limits import Throttle, Verdict
from bot.store.errors import DatabaseAwayError
from bot.telegram.admins import is_present
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.updates.incoming import IncomingMessage, Press, Services
from bot.telegram.usage import log_usage

UPDATE_KINDS = [
    "message",
    "callback_query",
    "inline_query",
    "chosen_inline_result",
    "my_chat_member",
    "chat_member",
]

TRIED_AGAIN = (DatabaseAwayError, NewerFormatError)
"""An update whose handler raises one of these is handled again later."""

_REMEMBERED_UPDATES = 5_000
# Right-to-left keyboards put direction marks around a command.
_MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_PREFIXES = ("/", "!")
_COMMAND = re.compile(
    rf"(?P<prefix>{'|'.join(_PREFIXES)})(?P<name>\w+)(?:@(?P<bot>\w+))?[{_MARKS}]*(?:\s+(?P<arguments>.*))?",
    re.DOTALL,
)
_SLASH_WORD = re.compile(r"/(?P<word>[^\s@]*)(?:@(?P<bot>\w+))?")

MessageHandler = Callable[[IncomingMessage], Awaitable[None]]


@dataclass
class Routes:
    """Each feature adds its handlers here."""

    commands: dict[str, MessageHandler] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    respell: Callable[[str], str | None] | None = None
    """Given a text that starts with a slash but is no known command, the command that was meant."""
    bang_commands: set[str] = field(default_factory=set)
    """The commands that may be typed as `!verb` too."""
    presses: dict[str, Callable[[Press], Awaitable[None]]] = field(default_factory=dict)
    """By the part of a button's data before the first colon."""
    inline_query: Callable[[InlineQuery], Awaitable[None]] | None = None
    chosen_result: Callable[[ChosenInlineResult], Awaitable[None]] | None = None
    admit_message: Callable[[IncomingMessage], Awaitable[bool]] | None = None
    """Sees every message first. One that it does not admit gets no answer."""
    admit_press: Callable[[str, Press], Awaitable[bool]] | None = None
    """The same for a press, which comes with its route."""
    unwatched_groups: Container[int] = ()
    """Groups whose lines, other than commands, `admit_message` need not see."""
    talk: MessageHandler | None = None
    """For private messages that are not commands."""
    unknown_command: MessageHandler | None = None
    bare_roll: Callable[[IncomingMessage], Awaitable[bool]] | None = None
    """Rolls a private message that is notation alone, and says whether it was."""
    membership: Callable[[ChatMemberUpdated, int], Awaitable[None]] | None = None
    removed_from_group: Callable[[int], Awaitable[None]] | None = None
    chat_upgraded: list[Callable[[int, int], Awaitable[None]]] = field(default_factory=list)
    """Given a group's old and new id. Telegram tells of an upgrade in both chats, so each is called twice."""


class Router:
    def __init__(self, routes: Routes, services: Services) -> None:
        self._routes = routes
        self._services = services
        self._messages = services.throttle(20, 30)
        self._presses = services.throttle(30, 15)
        self._allowed: FIFOCache[int, None] = FIFOCache(_REMEMBERED_UPDATES)

    def ignores(self, chat_id: int, text: str) -> bool:
        """Whether nothing would come of this line."""
        return chat_id in self._routes.unwatched_groups and not text.lstrip(_MARKS).startswith(_PREFIXES)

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
        if (own := update.my_chat_member) and routes.removed_from_group and _is_removal(own):
            await routes.removed_from_group(own.chat.id)

    async def _message(self, message: Message, update_id: int) -> None:
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            here = message.chat.id
            for follow in self._routes.chat_upgraded:
                await follow(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)
            return
        if message.from_user is None:
            return
        incoming = IncomingMessage(self._services, update_id, message, message.from_user)
        self._read_command(incoming)
        if self._routes.admit_message and not await self._routes.admit_message(incoming):
            return
        handler = self._handler_for(incoming)
        if handler is None:
            return
        sender = (message.sender_chat or incoming.user).id
        # By its date, or all that someone wrote during an outage would count as one flood.
        verdict = self._judge(self._messages, sender, update_id, message.date.timestamp())
        if verdict is Verdict.WARN:
            incoming.traffic = Traffic.OUTSIDER
            incoming.reply(incoming.t("bot.slow_down"))
        elif verdict is Verdict.ALLOW:
            with _apologising(lambda: incoming.reply(incoming.t("bot.failed"))):
                await handler(incoming)
            if incoming.command:
                log_usage(self._services.keys, sender, incoming.command, incoming.surface, incoming.shape)

    def _judge(self, throttle: Throttle, sender: int, update_id: int, at: float | None = None) -> Verdict:
        """An update that waits for the database comes here at each try, and counts once."""
        verdict = Verdict.ALLOW if update_id in self._allowed else throttle.judge(sender, at)
        if verdict is Verdict.ALLOW:
            self._allowed[update_id] = None
        return verdict

    def _handler_for(self, incoming: IncomingMessage) -> MessageHandler | None:
        if incoming.unknown_command is not None:
            return self._routes.unknown_command
        return self._routes.commands.get(incoming.command) or (
            self._routes.talk if incoming.private else None
        )

    def _read_command(self, incoming: IncomingMessage) -> None:
        message, respell = incoming.message, self._routes.respell
        # A forwarded command, or one that an inline result spells out, is not the sender's own.
        if message.forward_origin or message.via_bot:
            return
        text = (message.text or message.caption or "").lstrip(_MARKS)
        found = self._find_command(text)
        if found is None and respell and text.startswith("/") and (meant := respell(text)):
            found = self._find_command(meant)
        typed = _SLASH_WORD.match(text)
        named = typed and typed["bot"]
        incoming.addressed = named.lower() == self._services.username.lower() if named else incoming.private
        if found:
            incoming.command, incoming.arguments, incoming.bang = found
        elif typed and (incoming.addressed or incoming.private):
            incoming.unknown_command = typed["word"]

    def _find_command(self, text: str) -> tuple[str, str, bool] | None:
        """The command's name, its arguments, and whether it was typed with `!`."""
        typed = _COMMAND.fullmatch(text)
        if typed is None or (typed["bot"] and typed["bot"].lower() != self._services.username.lower()):
            return None
        name, bang = typed["name"].lower(), typed["prefix"] == "!"
        name = self._routes.aliases.get(name, name)
        if name not in (self._routes.bang_commands if bang else self._routes.commands):
            return None
        return name, (typed["arguments"] or "").strip(), bang

    async def _press(self, query: CallbackQuery, update_id: int) -> None:
        prefix, _, data = (query.data or "").partition(":")
        press = Press(self._services, update_id, query, data)
        verdict, admit = self._judge(self._presses, press.user.id, update_id), self._routes.admit_press
        if verdict is Verdict.WARN:
            press.answer(press.t.plain("bot.slow_down"))
        elif prefix not in self._routes.presses:
            press.answer(press.t.plain("bot.stale_button"))
        elif verdict is Verdict.ALLOW and (admit is None or await admit(prefix, press)):
            with _apologising(lambda: press.answer(press.t.plain("bot.failed"))):
                await self._routes.presses[prefix](press)
        press.answer()


def _is_removal(news: ChatMemberUpdated) -> bool:
    return news.chat.type != "private" and not is_present(news.new_chat_member)


@contextmanager
def _apologising(apologise: Callable[[], None]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, TRIED_AGAIN):
            apologise()
        raise
