"""What a handler is given: a message or a button press, with the means to answer it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from aiogram.methods import AnswerCallbackQuery, SendMessage
from aiogram.types import CallbackQuery, InlineKeyboardMarkup, Message, ReplyParameters, User

from bot.clock import Clock
from bot.i18n import Translator, translator
from bot.limits import Throttle
from bot.store.database import Database
from bot.store.keys import Keys
from bot.telegram.api import Api
from bot.telegram.delivery.replies import Outgoing, Replies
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

    def throttle(self, count: int, seconds: float) -> Throttle:
        return Throttle(count, seconds, self.clock, enabled=self.throttled)

    def deep_link(self, parameter: str) -> str:
        return f"https://t.me/{self.username}?start={parameter}"


def topic_of(message: Message) -> int | None:
    # Plain reply threads carry a thread id too, which Telegram refuses to take back.
    return message.message_thread_id if message.is_topic_message else None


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
    shape: str | None = None
    """A handler that rolls sets this for the usage log."""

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
        # In a topic, a message that replies to nothing arrives as a reply to the topic's opening.
        original = self.message.reply_to_message
        return None if original is None or original.forum_topic_created else original

    @property
    def reply_parameters(self) -> ReplyParameters | None:
        if self.private:
            return None
        return ReplyParameters(message_id=self.message.message_id, allow_sending_without_reply=True)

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
        self.services.replies.post(self.message.chat.id, method, self._explain_silence)

    def _explain_silence(self) -> None:
        if not self.private and not self.anonymous:
            notice = SendMessage(chat_id=self.user.id, text=str(self.t("bot.cannot_post")))
            self.services.replies.post(self.user.id, notice)


@dataclass(slots=True)
class Press:
    """A button press. One that its handler leaves unanswered is answered blank."""

    services: Services
    update_id: int
    query: CallbackQuery
    data: str
    """The button's data after its route's prefix and the colon. Anyone can forge it."""
    answered: bool = False

    @property
    def user(self) -> User:
        return self.query.from_user

    @property
    def t(self) -> Translator:
        return translator(self.user.language_code)

    @property
    def message(self) -> Message | None:
        return self.query.message if isinstance(self.query.message, Message) else None

    def answer(self, text: str | None = None, *, alert: bool = False, url: str | None = None) -> None:
        if not self.answered:
            self.answered = True
            notice = text and cut(text, _MAX_NOTICE)
            self.services.api.fire(
                AnswerCallbackQuery(callback_query_id=self.query.id, text=notice, show_alert=alert, url=url)
            )
