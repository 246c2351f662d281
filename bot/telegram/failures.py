"""Turns the Bot API's many errors into a few failures that carry no user's data."""

from enum import StrEnum, auto

from aiogram import exceptions
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError

CAUSES = (
    exceptions.AiogramError,
    UnicodeDecodeError,
    # aiogram lets a proxy's errors through.
    ProxyError,
    ProxyConnectionError,
    ProxyTimeoutError,
    OSError,
    EOFError,
)


class Failure(StrEnum):
    FLOOD = auto()
    UNAVAILABLE = auto()
    PROXY_DOWN = auto()
    PROXY_REFUSED = auto()
    TOKEN = auto()
    CONFLICT = auto()
    MIGRATED = auto()
    CHAT_GONE = auto()
    MUTED = auto()
    MEDIA_BARRED = auto()
    NO_PICTURE = auto()
    TOPIC_GONE = auto()
    MESSAGE_GONE = auto()
    UNCHANGED = auto()
    NOT_ALLOWED = auto()
    TOO_LATE = auto()
    REJECTED = auto()


_PASSING = (Failure.FLOOD, Failure.UNAVAILABLE, Failure.PROXY_DOWN, Failure.PROXY_REFUSED, Failure.TOKEN)
# The first whose words are in the description holds.
_BAD_REQUESTS = {
    Failure.CHAT_GONE: ("chat not found", "peer_id_invalid"),
    Failure.MUTED: (
        "not enough rights to send text",
        "have no rights to send",
        "have no write access",
        "chat_write_forbidden",
        "chat_send_plain_forbidden",
        "chat_restricted",
    ),
    Failure.MEDIA_BARRED: ("not enough rights to send", "voice_messages_forbidden", "chat_send_"),
    Failure.NO_PICTURE: ("file identifier", "file_reference", "no caption in the message"),
    Failure.TOPIC_GONE: ("topic_closed", "topic_deleted", "message thread not found"),
    Failure.MESSAGE_GONE: (
        "message_id_invalid",
        "message to edit not found",
        "message to delete not found",
        "message to be replied not found",
        "message can't be edited",
    ),
    Failure.UNCHANGED: ("message is not modified",),
    Failure.NOT_ALLOWED: (
        "not enough rights",
        "message can't be deleted",
        "available only for supergroups",
        "user is an administrator",
        "can't remove chat owner",
        "bot_not_admin",
        "user_not_participant",
    ),
    Failure.TOO_LATE: ("query is too old",),
}


class CallError(Exception):
    def __init__(self, failure: Failure, *, retry_after: float = 0, new_chat_id: int = 0) -> None:
        self.failure = failure
        self.retry_after = retry_after
        self.new_chat_id = new_chat_id

    @property
    def passing(self) -> bool:
        """Worth trying again. A refused token stops the bot, and what waits is sent under the next one."""
        return self.failure in _PASSING

    @property
    def unexpected(self) -> bool:
        """Not explained by the state of one chat or message, so worth the operator's notice."""
        return self.passing or self.failure is Failure.REJECTED


def classify(cause: Exception) -> CallError:
    match cause:
        case exceptions.TelegramRetryAfter():
            return CallError(Failure.FLOOD, retry_after=cause.retry_after)
        case exceptions.TelegramMigrateToChat():
            return CallError(Failure.MIGRATED, new_chat_id=cause.migrate_to_chat_id)
        case exceptions.TelegramUnauthorizedError():
            return CallError(Failure.TOKEN)
        case exceptions.TelegramConflictError():
            return CallError(Failure.CONFLICT)
        case exceptions.TelegramForbiddenError():
            return CallError(Failure.CHAT_GONE)
        case exceptions.TelegramBadRequest():
            said = cause.message.lower()
            known = (
                failure for failure, signs in _BAD_REQUESTS.items() if any(sign in said for sign in signs)
            )
            return CallError(next(known, Failure.REJECTED))
        case exceptions.TelegramNotFound() | exceptions.TelegramEntityTooLarge():
            return CallError(Failure.REJECTED)
        case ProxyConnectionError() | ProxyTimeoutError():
            return CallError(Failure.PROXY_DOWN)
        case ProxyError():
            return CallError(Failure.PROXY_REFUSED)
        case _:
            return CallError(Failure.UNAVAILABLE)
