"""Answers a command's `NotationError`, with a button that sends each suggestion in the error's place."""

from dataclasses import dataclass

from aiogram.methods import EditMessageReplyMarkup, EditMessageText
from aiogram.types import InlineKeyboardMarkup, Message
from cachetools import LRUCache

from bot.dice import NotationError
from bot.dice.reading import looks_like_notation
from bot.telegram.dice.keeping import read_press, signed_button
from bot.telegram.dice.senders import is_pressed_by, sender_of
from bot.telegram.updates.incoming import IncomingMessage, Press
from bot.telegram.updates.router import MessageHandler
from bot.telegram.usage import log_usage
from bot.wording.direction import plain_notation
from bot.wording.errors import error_message, explain
from bot.wording.text import cut

ROUTE = "e"
_LONGEST_LABEL = 40
_MOST_REMEMBERED = 1_000
_PLAIN_ROLLS = ("roll", "full", "random")


async def explaining_errors(handler: MessageHandler, incoming: IncomingMessage) -> None:
    try:
        await handler(incoming)
    except NotationError as error:
        reply_with_error(incoming, error)


def reply_with_error(incoming: IncomingMessage, error: NotationError) -> None:
    """The error is about `incoming.arguments`."""
    html = error_message(error, incoming.arguments, incoming.t, f"/{incoming.command}")
    suggestions, sender = explain(error, incoming.t).suggestions, sender_of(incoming.message)
    rows = [
        [signed_button(incoming, html, _label(suggestion), ROUTE, f"{sender}:{place}")]
        for place, suggestion in enumerate(suggestions, -len(suggestions))
        if sender and _stands_alone(incoming, suggestion)
    ]
    incoming.reply(html, InlineKeyboardMarkup(inline_keyboard=rows) if rows else None)


class SuggestionButtons:
    def __init__(self, commands: dict[str, MessageHandler]) -> None:
        self._commands = commands
        self._used: LRUCache[int, bool] = LRUCache(_MOST_REMEMBERED)

    async def pressed(self, press: Press) -> None:
        if not (kept := read_press(press)):
            return
        sender, place = map(int, kept.payload.split(":"))
        if not await is_pressed_by(press, sender):
            press.answer(press.t.plain("notation.hint.not_yours"), alert=True)
            return
        error = kept.origin.message
        if not await self._claim(press, error):
            press.answer(press.t.plain("bot.stale_button"))
            return
        command, _, arguments = kept.notations[place].removeprefix("/").partition(" ")
        as_sent = {"from_user": press.user, "sender_chat": error.chat if sender < 0 else None}
        message = error.model_copy(update={**as_sent, "reply_to_message": None})
        incoming = _InPlace(
            press.services, press.update_id, message, press.user, command, arguments, traffic=press.traffic
        )
        await self._commands[command](incoming)
        log_usage(press.services.keys, sender, command, incoming.surface, incoming.shape)

    async def _claim(self, press: Press, error: Message) -> bool:
        """True for one press only, whichever worker gets it: Telegram refuses to remove the buttons twice."""
        # A late press would find the answer's own buttons to remove, so this worker also remembers.
        key = hash((error.chat.id, error.message_id, error.text))
        removal = EditMessageReplyMarkup(chat_id=error.chat.id, message_id=error.message_id)
        if key in self._used or await press.services.api.attempt(removal) is None:
            return False
        self._used[key] = True
        return True


@dataclass(slots=True)
class _InPlace(IncomingMessage):
    """A suggestion as if its sender had typed it. `message` is the error, which the first answer replaces."""

    replaced: bool = False

    def reply(self, html: str, keyboard: InlineKeyboardMarkup | None = None) -> None:
        if self.replaced:
            IncomingMessage.reply(self, html, keyboard)
            return
        self.replaced = True
        chat_id, message_id = self.message.chat.id, self.message.message_id
        self.post(
            EditMessageText(chat_id=chat_id, message_id=message_id, text=str(html), reply_markup=keyboard)
        )


def _stands_alone(incoming: IncomingMessage, suggestion: str) -> bool:
    """A press does not tell what the command replied to, such as a panel or the keeper of a secret."""
    return not incoming.replied_to or (incoming.command in _PLAIN_ROLLS and looks_like_notation(suggestion))


def _label(suggestion: str) -> str:
    return "🎲 " + plain_notation(cut(" ".join(suggestion.split()), _LONGEST_LABEL))
