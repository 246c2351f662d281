"""The bot's command menus and descriptions, and which of them a person is shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.sandbox.chats import Chat
from bot.sandbox.errors import Json
from bot.sandbox.users import User


class Scope(NamedTuple):
    type: str
    chat_id: int = 0
    user_id: int = 0


@dataclass
class Profile:
    """Each is kept by language, where the empty one stands for all others."""

    commands: dict[tuple[Scope, str], list[Json]] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)

    def menu(self, user: User, chat: Chat) -> list[Json]:
        """The commands of the narrowest scope that has any, in the user's language if possible."""
        keys = ((scope, language) for scope in _scopes(user, chat) for language in _languages(user))
        return next(filter(None, map(self.commands.get, keys)), [])

    def description(self, user: User) -> str:
        return next(filter(None, map(self.descriptions.get, _languages(user))), "")


def _languages(user: User) -> tuple[str, str]:
    return (user.language or "")[:2], ""


def _scopes(user: User, chat: Chat) -> list[Scope]:
    if chat.type == "private":
        return [Scope("chat", chat.id), Scope("all_private_chats"), Scope("default")]
    scopes = [
        Scope("chat_member", chat.id, user.id),
        Scope("chat_administrators", chat.id),
        Scope("chat", chat.id),
        Scope("all_chat_administrators"),
        Scope("all_group_chats"),
        Scope("default"),
    ]
    return [scope for scope in scopes if chat.member(user).is_admin or "administrators" not in scope.type]
