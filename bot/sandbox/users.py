"""Accounts, and the stand-ins that Telegram writes as."""

from dataclasses import dataclass

from bot.sandbox.errors import Json, present


@dataclass(eq=False)
class User:
    id: int
    name: str
    username: str | None = None
    language: str | None = None
    is_bot: bool = False

    def to_json(self) -> Json:
        optional = present(username=self.username, language_code=self.language)
        return {"id": self.id, "is_bot": self.is_bot, "first_name": self.name} | optional


ANONYMOUS_ADMIN = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)
LINKED_CHANNEL = User(777000, "Telegram")
"""The sender of a channel's post, as it appears in the group that holds its comments."""
