"""What a handler is given: a message or a button press, with the means to answer it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from aiogram.methods import AnswerCallbackQuery, SendMessage
from aiogram.types import (
    CallbackQuery,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
    User,
)

from bot.clock import Clock
from bot.i18n import Translator, translator
from bot.limits import Throttle
from bot.store.database import Database
from bot.store.keys import Keys
from bot.telegram.api import Api
from bot.telegram.delivery.methods import reply_to
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.delivery.replies import Asker, Outgoing, Replies
from bot.telegram.languages import ChatLanguages
from bot.telegram.usage import Surface
from bot.wording.text import cut

_MAX_NOTICE = 200


@dataclass(frozen=True)
class Services:
    api: Api
    replies: Replies
    keys: Keys
    clock: Clock
    username: str
    site_url: str | None
    """Where users can reach `/manual` and `/playground`, if anywhere."""
    throttled: bool
    database: Database
    wake_outbox: Callable[[Iterable[bytes]], None] = lambda _chats: None
    """Call it with the chats' keys after a transaction that queued messages."""

    @cached_property
    def languages(self) -> ChatLanguages:
        return ChatLanguages(self.database, self.clock)

    def throttle(self, count: int, seconds: float) -> Throttle:
        return Throttle(count, seconds, self.clock, enabled=self.throttled)

    def deep_link(self, parameter: str) -> str:
        return f"https://t.me/{self.username}?start={parameter}"


def topic_of(message: Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None


def thread_of(message: Message) -> int | None:
    """Outside a forum, the message that a chain of replies began with. Only a reply enters the chain."""
    return None if message.is_topic_message else message.message_thread_id


@dataclass(slots=True)
class IncomingMessage:
    """A message to the bot. `command` is empty for ordinary talk."""

    services: Services
    update_id: int
    message: Message
    user: User
    command: str = ""
    arguments: str = ""
    bang: bool = False
    """Typed as `!verb`, which may be meant for another bot."""
    addressed: bool = False
    """Its command names this bot, or was sent in private."""
    unknown_command: str | None = None
    """The word of an addressed command that the bot does not have."""
    shape: str | None = None
    """A handler that rolls sets this for the usage log."""
    traffic: Traffic = Traffic.REPLY
    """How its replies rank in the group's allowance of messages."""
    concerns_sender_alone: bool = False

    @property
    def t(self) -> Translator:
        return translator(self.user.language_code)

    @property
    def private(self) -> bool:
        return self.message.chat.type == "private"

    @property
    def surface(self) -> Surface:
        return "private" if self.private else "group"

    @property
    def anonymous(self) -> bool:
        """Sent in the name of a chat, so `user` is one of Telegram's stand-ins."""
        return self.message.sender_chat is not None

    @property
    def replied_to(self) -> Message | None:
        # In a topic or a channel's comments, what answers nobody arrives as a reply to the first message.
        original = self.message.reply_to_message
        return (
            None
            if original is None or original.forum_topic_created or original.is_automatic_forward
            else original
        )

    @property
    def reply_parameters(self) -> ReplyParameters | None:
        return None if self.private else reply_to(self.message.message_id)

    async def result_words(self) -> Translator:
        return await self.services.languages.for_results(self.message.chat.id)

    def reply(self, html: str, keyboard: InlineKeyboardMarkup | None = None) -> None:
        self.post(
            SendMessage(
                chat_id=self.message.chat.id,
                message_thread_id=topic_of(self.message),
                reply_parameters=self.reply_parameters,
                text=str(html),
                reply_markup=keyboard,
            )
        )

    def post(self, method: Outgoing) -> None:
        in_person = not self.private and not self.anonymous
        asker = Asker(self.user.id, self.t, self.concerns_sender_alone) if in_person else None
        self.services.replies.post(self.message.chat.id, method, asker, self.traffic)


@dataclass(slots=True)
class Press:
    """A button press. One that its handler leaves unanswered is answered blank."""

    services: Services
    update_id: int
    query: CallbackQuery
    data: str
    """The button's data after its route's prefix and the colon. Anyone can forge it."""
    answered: bool = False
    traffic: Traffic = Traffic.REPLY

    @property
    def user(self) -> User:
        return self.query.from_user

    @property
    def t(self) -> Translator:
        return translator(self.user.language_code)

    @property
    def message(self) -> Message | None:
        return self.query.message if isinstance(self.query.message, Message) else None

    @property
    def editable(self) -> Message | None:
        """The button's message, if `EditMessageText` can change it: not a photo, nor an ephemeral one."""
        message = self.message
        return message if message and message.text and not message.ephemeral_message_id else None

    def whole_keyboard(self) -> list[list[InlineKeyboardButton]]:
        """As it stood at the press. The message's own `reply_markup` holds only the pressed button."""
        rows = getattr(self.message and self.message.reply_markup, "all_rows", [])
        return InlineKeyboardMarkup(inline_keyboard=rows).inline_keyboard

    def as_said(self, message: Message) -> IncomingMessage:
        """The button's message as if the presser had said it, so that replies go to its chat and thread."""
        return IncomingMessage(self.services, self.update_id, message, self.user, traffic=self.traffic)

    def answer(self, text: str | None = None, *, alert: bool = False, url: str | None = None) -> None:
        if not self.answered:
            self.answered = True
            notice = text and cut(text, _MAX_NOTICE)
            self.services.api.fire(
                AnswerCallbackQuery(callback_query_id=self.query.id, text=notice, show_alert=alert, url=url)
            )
