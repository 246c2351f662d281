"""What a game sends, as plain data that can wait in the database."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec

from bot.hosting.saving import to_json
from bot.store.outbox import NewMessage


class Button(NamedTuple):
    label: str
    data: str | None = None
    url: str | None = None
    style: Literal["primary", "success", "danger"] | None = None


Keyboard = list[list[Button]]


class Ephemeral(NamedTuple):
    """A message in a group that one member alone sees."""

    group_id: int
    message_id: int


class OutgoingMessage(msgspec.Struct, frozen=True, omit_defaults=True):
    chat_id: int
    html: str
    keyboard: Keyboard | None = None
    topic: int | None = None
    comments_on: int | None = None
    """A channel's post. Only a reply to it enters its comments."""
    ephemeral: Ephemeral | None = None
    """Replaces that message's content. It waits in the queue of its reader, who is `chat_id`."""
    voice: str | None = None
    """Telegram's id of a voice note, whose caption is `html`."""
    without_voice: str | None = None
    """For a listener who takes no voice notes."""
    picture: str | None = None
    """The name of one of the bot's own pictures, whose caption is `html`. It falls back to text."""
    relayed: bool = False
    """A player's words: they wait behind the game's own, and may be bundled."""
    deletes: bool = False
    """Removes the message that it would change, which says `html` only if Telegram refuses that."""
    gathers: bool = False
    """As an edit it may wait a few seconds for further changes, as the votes on a board do."""
    edit_only: bool = False
    """Not worth a message of its own if the one it would change was never sent."""
    ranks_as_reply: bool = False
    """Takes its turns as dice do, and has none of a group's minute kept for it."""
    for_outsider: bool = False
    """Ranks lower still: someone who is not in the group's running game caused it."""

    def queued(self, slot: str | None = None, *, prompt: bool = False) -> NewMessage:
        background = self.relayed or self.ranks_as_reply
        return NewMessage(self.chat_id, to_json(self), slot, background=background, prompt=prompt)


class Afterwards(msgspec.Struct, frozen=True, omit_defaults=True):
    """What becomes of a screen that is no longer shown."""

    deleted: bool = False
    keyboard: Keyboard | None = None
    """Links that stay under its closing text."""
    essential: bool = False
    """Its closing text is sent even if the screen never was."""
    series: str | None = None
    """It is deleted all the same when a screen of this series is posted in its place."""


KEPT, DELETED = Afterwards(), Afterwards(deleted=True)


@dataclass(frozen=True, slots=True)
class Screen:
    """A message that is edited in place for as long as the game shows it."""

    name: str
    message: OutgoingMessage
    closing_text: str | None
    """What it says once it is no longer shown. None leaves it as it is."""
    holds_clock: bool = True
    """If a phase opens with it, the phase does not run out before it has been sent."""
    afterwards: Afterwards = KEPT
    edited_for: str | None = None
    """If given, it is edited only when this changes."""

    @property
    def slot(self) -> str:
        return f"{self.message.chat_id}:{self.name}"


_decode = msgspec.json.Decoder(OutgoingMessage).decode


def read_outgoing(content: bytes) -> OutgoingMessage | None:
    """None if it is damaged."""
    try:
        return _decode(content)
    except msgspec.DecodeError:
        return None
