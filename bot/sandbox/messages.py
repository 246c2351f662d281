"""Messages: what tests read, and how the Bot API spells them."""

from dataclasses import dataclass, field
from typing import Protocol

from bot.sandbox.content import Content
from bot.sandbox.errors import Json, present
from bot.sandbox.keyboards import Button, Keyboard, keyboard_json
from bot.sandbox.users import ANONYMOUS_ADMIN, LINKED_CHANNEL, User

CHANNEL_ID = -1_002_000_000_000
_CHANNEL = {"id": CHANNEL_ID, "type": "channel", "title": "Channel"}


@dataclass(frozen=True)
class Photo:
    file_id: str
    width: int
    height: int
    content_type: str
    data: bytes = field(repr=False)

    def to_json(self) -> Json:
        return _file_json(self.file_id) | {"width": self.width, "height": self.height}


@dataclass(frozen=True)
class Voice:
    file_id: str
    duration: int

    def to_json(self) -> Json:
        return _file_json(self.file_id) | {"duration": self.duration, "mime_type": "audio/ogg"}


@dataclass(frozen=True)
class Version:
    """What a message showed from some moment on."""

    at: float
    content: Content
    keyboard: Keyboard = ()
    mentioned: frozenset[User] = frozenset()

    @property
    def text(self) -> str:
        return self.content.text


class ChatOfMessage(Protocol):
    """What a message needs of the chat that holds it."""

    id: int
    type: str
    bot: User

    def to_json(self) -> Json: ...

    def topic_opening(self, topic: int) -> "Message": ...


@dataclass(eq=False, repr=False)
class Message:
    chat: ChatOfMessage
    sender: User
    history: list[Version]
    """The message as first sent, then its edits."""
    id: int = 0
    """0 for an ephemeral message."""
    serial: int = 0
    """Orders all messages of all chats."""
    reply_to: "Message | None" = None
    topic: int | None = None
    thread: int | None = None
    """The topic, or in a plain supergroup the message that a chain of replies began with."""
    photo: Photo | None = None
    voice: Voice | None = None
    service: Json = field(default_factory=dict)
    """The Bot API fields of a service message, such as `left_chat_member`."""
    via_bot: User | None = None
    forwarded_from: User | None = None
    receiver: User | None = None
    """Set on an ephemeral message, which only its sender and its receiver see."""
    ephemeral_id: int | None = None
    replaces: "Message | None" = None
    silent: bool = False
    deleted: bool = False

    def __repr__(self) -> str:
        labels = f" {self.labels}" if self.labels else ""
        return f"<{self.sender.name}: {self.text or self.service!r}{labels}>"

    @property
    def date(self) -> float:
        return self.history[0].at

    @property
    def content(self) -> Content:
        return self.history[-1].content

    @property
    def text(self) -> str:
        """The text or caption, without formatting."""
        return self.content.text

    @property
    def html(self) -> str:
        return self.content.html

    @property
    def keyboard(self) -> Keyboard:
        return self.history[-1].keyboard

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.label for button in self.buttons]

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.bot

    @property
    def mentioned(self) -> frozenset[User]:
        return self.history[-1].mentioned

    @property
    def pinged(self) -> frozenset[User]:
        """Those whom a mention notified. Edits notify nobody."""
        return self.history[0].mentioned

    @property
    def inline_message_id(self) -> str | None:
        return f"{self.chat.id}:{self.id}" if self.via_bot and self.history[0].keyboard else None

    def find_button(self, label: str) -> Button | None:
        """The button with this label, or else the first whose label contains it."""
        exact = (button for button in self.buttons if button.label == label)
        partial = (button for button in self.buttons if label in button.label)
        return next(exact, None) or next(partial, None)

    def is_visible_to(self, user: User) -> bool:
        return self.receiver is None or user in (self.receiver, self.sender)

    def to_json(self, *, with_reply: bool = True) -> Json:
        # In a topic, a message that answers nothing arrives as a reply to the topic's first message.
        replied = self.reply_to or (self.chat.topic_opening(self.topic) if self.topic else None)
        text, entities = ("caption", "caption_entities") if self.photo or self.voice else ("text", "entities")
        return {
            "message_id": self.id,
            "from": self.sender.to_json(),
            "chat": self.chat.to_json(),
            "date": int(self.date),
            **self.service,
            **(self._channel_post() if self.sender is LINKED_CHANNEL else {}),
            **present(**{text: self.text or None, entities: self.content.entities or None}),
            **present(
                sender_chat=self.sender is ANONYMOUS_ADMIN and self.chat.to_json(),
                edit_date=len(self.history) > 1 and int(self.history[-1].at),
                message_thread_id=self.thread,
                is_topic_message=bool(self.topic),
                reply_to_message=with_reply and replied and replied.to_json(with_reply=False),
                photo=self.photo and [self.photo.to_json()],
                voice=self.voice and self.voice.to_json(),
                via_bot=self.via_bot and self.via_bot.to_json(),
                forward_origin=self.forwarded_from
                and {"type": "user", "date": int(self.date), "sender_user": self.forwarded_from.to_json()},
                receiver_user=self.receiver and self.receiver.to_json(),
                ephemeral_message_id=self.ephemeral_id,
                reply_markup=bool(self.keyboard) and {"inline_keyboard": keyboard_json(self.keyboard)},
            ),
        }

    def _channel_post(self) -> Json:
        origin = {"type": "channel", "date": int(self.date), "chat": _CHANNEL, "message_id": self.id}
        return {"sender_chat": _CHANNEL, "forward_origin": origin, "is_automatic_forward": True}


def _file_json(file_id: str) -> Json:
    return {"file_id": file_id, "file_unique_id": f"unique-{file_id}"}
