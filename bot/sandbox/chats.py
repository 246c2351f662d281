"""What every chat has, and a person's private chat with the bot."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from cachetools import FIFOCache

from bot.sandbox.content import Content
from bot.sandbox.errors import ApiError, Json, present
from bot.sandbox.keyboards import Keyboard
from bot.sandbox.members import Member
from bot.sandbox.messages import Message, Version
from bot.sandbox.server import Server
from bot.sandbox.users import User

MAX_VERSIONS = 200


@dataclass
class Topic:
    opening: Message
    closed: bool = False


class Chat(ABC):
    type: str

    def __init__(self, world: Server["Chat"], chat_id: int) -> None:
        self.world = world
        self.bot = world.bot
        self.id = chat_id
        self.linked_chat_id: int | None = None
        self.topics: dict[int, Topic] = {}
        self.members: dict[int, Member] = {}
        # An ephemeral message has no id of the usual kind, and is kept under minus its own.
        self._messages: FIFOCache[int, Message] = FIFOCache(world.history)
        self._ids = count(1)
        world.chats[chat_id] = self

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self) -> None:
        """Raises what Telegram tells a bot that has no access to this chat."""

    @abstractmethod
    def reaches_bot(self, message: Message) -> bool: ...

    @property
    def messages(self) -> list[Message]:
        """All that are not deleted, oldest first, whoever may see them."""
        return list(self._messages.values())

    @property
    def bot_member(self) -> Member:
        return self.member(self.world.bot)

    def member(self, user: User) -> Member:
        return self.members.get(user.id) or Member(user, "left")

    def topic_opening(self, topic: int) -> Message:
        return self.topics[topic].opening

    def find(self, message_id: int) -> Message | None:
        return self._messages.get(message_id) if message_id > 0 else None

    def find_ephemeral(self, ephemeral_id: int) -> Message | None:
        return self._messages.get(-ephemeral_id) if ephemeral_id > 0 else None

    def draft(self, content: Content, keyboard: Keyboard = ()) -> Version:
        """Looks up who is mentioned. A link to an unknown user is dropped, and its text stays."""
        spans, mentioned = [], set[User]()
        for span in content.spans:
            if span.type == "text_mention":
                if not (person := self.world.people.get(span.details["user"]["id"])):
                    continue
                span = replace(span, details={"user": person.to_json()})
                mentioned.add(person)
            elif span.type == "mention":
                username = content.text[span.start + 1 : span.end].lower()
                if person := self.world.usernames.get(username):
                    mentioned.add(person)
            spans.append(span)
        resolved = replace(content, spans=tuple(spans))
        return Version(self.world.clock.now(), resolved, keyboard, frozenset(mentioned))

    def post(self, sender: User, content: Content, keyboard: Keyboard = (), **details: Any) -> Message:
        """Adds a message, with `details` as its other fields, and tells the bot if it may know."""
        message = Message(self, sender, [self.draft(content, keyboard)], **details)
        message.serial = self.world.next_serial()
        if message.receiver:
            message.ephemeral_id = next(self._ids)
        else:
            message.id = next(self._ids)
        if message.reply_to:
            message.topic = message.topic or message.reply_to.topic
        message.thread = self._thread_of(message)
        self._messages[_key(message)] = message
        self._announce("message", message, by_bot=message.from_bot)
        return message

    def revise(self, message: Message, version: Version) -> None:
        message.history.append(version)
        del message.history[1:-MAX_VERSIONS]
        # Only the bot can edit what was sent through it.
        self._announce("edited_message", message, by_bot=message.from_bot or bool(message.via_bot))

    def remove(self, message: Message) -> None:
        message.deleted = True
        self._messages.pop(_key(message), None)
        self.world.changed()

    def set_member(self, member: Member, *, by: User) -> None:
        before = self.member(member.user)
        self.members[member.user.id] = member
        about_bot = member.user is self.world.bot
        if about_bot or self.bot_member.is_admin:
            change = {
                "chat": self.to_json(),
                "from": by.to_json(),
                "date": int(self.world.clock.now()),
                "old_chat_member": before.to_json(),
                "new_chat_member": member.to_json(),
            }
            self.world.updates.push("my_chat_member" if about_bot else "chat_member", change, self.id)
        self.world.changed()

    def _thread_of(self, message: Message) -> int | None:
        return message.topic

    def _announce(self, kind: str, message: Message, *, by_bot: bool) -> None:
        if not by_bot and self.reaches_bot(message):
            self.world.updates.push(kind, message.to_json(), self.id)
        self.world.changed()


class PrivateChat(Chat):
    type = "private"

    def __init__(self, world: Server[Chat], owner: User, *, started: bool) -> None:
        super().__init__(world, owner.id)
        self.owner = owner
        self.started = started
        self.deactivated = False
        self.refuses_voice = False
        self.members = {user.id: Member(user) for user in (owner, world.bot)}

    def to_json(self) -> Json:
        names = present(first_name=self.owner.name, username=self.owner.username)
        return {"id": self.id, "type": self.type} | names

    def check_access(self) -> None:
        if self.deactivated:
            raise ApiError(403, "user is deactivated")
        if not self.bot_member.is_present:
            raise ApiError(403, "bot was blocked by the user")
        if not self.started:
            raise ApiError(403, "bot can't initiate conversation with a user")

    def reaches_bot(self, message: Message) -> bool:
        return True


def _key(message: Message) -> int:
    return -message.ephemeral_id if message.ephemeral_id else message.id
