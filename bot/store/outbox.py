"""The stored queue of outgoing messages, in order for each chat.

A message with a slot stays after it is sent, remembering its message id, so that later content for the
same slot becomes an edit. Content that is still waiting is simply replaced, so edits collapse to the last.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row

from bot.store import outbox_statements as statements
from bot.store.table import Table


@dataclass(frozen=True)
class NewMessage:
    chat_id: int
    content: bytes
    slot: str | None = None
    background: bool = False
    """Waits behind everything else for its chat."""
    prompt: bool = False
    """The room's clock waits until this has been sent."""


@dataclass(frozen=True)
class QueuedMessage:
    id: int
    chat: bytes
    room: bytes
    revision: int
    content: bytes
    """Empty if the row is damaged."""
    message_id: int | None
    """Set when this is an edit."""
    final: bool
    background: bool
    prompt: bool
    queued_at: float


class Outbox(Table):
    def chat_key(self, chat_id: int) -> bytes:
        return self._keys.hash("queue", chat_id)

    def add(self, room: bytes, messages: Iterable[NewMessage], now: float) -> set[bytes]:
        """Returns the keys of the chats that now have something waiting."""
        rows: list[dict[str, Any]] = [
            {
                "in_chat": self.chat_key(message.chat_id),
                "room": room,
                "slot": message.slot and self._slot_key(room, message.slot),
                "sealed": self._keys.seal(message.content, room),
                "background": message.background,
                "prompt": message.prompt,
                "queued_at": now,
            }
            for message in messages
        ]
        self._run_for_each(statements.add(self._insert), rows)
        return {row["in_chat"] for row in rows}

    def retire(self, room: bytes, slots: list[str], essential: Container[str] = ()) -> None:
        """Forgets these slots, once what waits in them has been sent.

        One that never showed is dropped, unless it is `essential`.
        """
        keys = {slot: {"in_slot": self._slot_key(room, slot)} for slot in slots}
        needless = [key for slot, key in keys.items() if slot not in essential]
        self._run_for_each(statements.DELETE_NEVER_SHOWN, needless)
        self._run_for_each(statements.RETIRE, list(keys.values()))
        if slots:
            self._run(statements.DELETE_RETIRED, of_room=room)

    def retire_all(self, room: bytes) -> None:
        self._run(statements.RETIRE_ALL, of_room=room)
        self._run(statements.DELETE_RETIRED, of_room=room)

    def forget_sent(self, room: bytes, slot: str) -> None:
        """The slot's next content is sent anew, and takes the place of any that still waits."""
        self._run(statements.DELETE_SLOT, in_slot=self._slot_key(room, slot))

    def is_unsent(self, room: bytes, slot: str) -> bool:
        return bool(self._run(statements.UNSENT, in_slot=self._slot_key(room, slot)).first())

    def waiting(self, chat: bytes, limit: int) -> list[QueuedMessage]:
        return list(map(self._queued, self._run(statements.WAITING, in_chat=chat, most=limit)))

    def finish(self, message: QueuedMessage, message_id: int | None) -> None:
        """Done with this revision. With no id, the next will be sent anew.

        One that came meanwhile goes to the back, or a board that keeps changing would hold up all the rest.
        It needs no transaction, since nothing changes a row that has lost its slot.
        """
        kept = (
            not message.final
            and self._run(
                statements.FINISH,
                number=message.id,
                in_chat=message.chat,
                sent_revision=message.revision,
                sealed_message_id=message_id and self._keys.seal(str(message_id).encode(), message.room),
            ).first()
        )
        if not kept:
            self._run(statements.DELETE, number=message.id)

    def withdraw(self, chat: bytes) -> list[QueuedMessage]:
        """Forgets a chat, and gives what waited for it: to one worker only, however many ask."""
        rows = sorted(self._run(statements.WITHDRAW, in_chat=chat), key=lambda row: (row.place, row.id))
        return [self._queued(row) for row in rows if row.waiting]

    def chats_waiting(self) -> list[bytes]:
        return list(self._run(statements.CHATS_WAITING).scalars())

    def has_unsent_prompt(self, room: bytes) -> bool:
        return bool(self._run(statements.UNSENT_PROMPT, of_room=room).first())

    def backlog(self, room: bytes) -> int:
        return int(self._run(statements.COUNT_OF_ROOM, of_room=room).scalar_one())

    def count(self) -> int:
        return int(self._run(statements.COUNT).scalar_one())

    def _slot_key(self, room: bytes, slot: str) -> bytes:
        return self._keys.hash("slot", room.hex(), slot)

    def _queued(self, row: Row[Any]) -> QueuedMessage:
        message_id = row.sealed_message_id and self._readable(row.sealed_message_id, row.room)
        return QueuedMessage(
            id=row.id,
            chat=row.chat,
            room=row.room,
            revision=row.revision,
            content=self._readable(row.sealed, row.room),
            message_id=int(message_id) if message_id else None,
            final=row.slot is None,
            background=row.background,
            prompt=row.prompt,
            queued_at=row.queued_at,
        )
