"""The stored queue of outgoing messages, in order for each chat.

A message with a slot stays after it is sent, remembering its message id, so that later content for the
same slot becomes an edit. Content that is still waiting is simply replaced, so edits collapse to the last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.table import Table

_COLUMNS = "id, room, revision, sealed, sealed_message_id, slot, background, prompt, queued_at"
_LAST_PLACE = "(SELECT coalesce(max(place), 0) + 1 FROM outbox WHERE chat = :chat AND waiting)"
# The first in its chat's queue may be in flight, and then has to be closed once its id is known.
_NEVER_SHOWN = (
    "waiting AND sealed_message_id IS NULL AND id <> (SELECT id FROM outbox AS queued "
    "WHERE queued.chat = outbox.chat AND queued.waiting ORDER BY background, place, id LIMIT 1)"
)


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
                "chat": self.chat_key(message.chat_id),
                "room": room,
                "slot": message.slot and self._slot_key(room, message.slot),
                "sealed": self._keys.seal(message.content, room),
                "background": message.background,
                "prompt": message.prompt,
                "now": now,
            }
            for message in messages
        ]
        self._sql.run_for_each(
            "INSERT INTO outbox "
            "(chat, room, slot, sealed, background, prompt, queued_at, waiting, revision, place) "
            f"VALUES (:chat, :room, :slot, :sealed, :background, :prompt, :now, TRUE, 0, {_LAST_PLACE}) "
            "ON CONFLICT (slot) DO UPDATE SET sealed = excluded.sealed, revision = outbox.revision + 1, "
            "queued_at = CASE WHEN outbox.waiting THEN outbox.queued_at ELSE excluded.queued_at END, "
            "place = CASE WHEN outbox.waiting THEN outbox.place ELSE excluded.place END, waiting = TRUE",
            rows,
        )
        return {row["chat"] for row in rows}

    def retire(self, room: bytes, slots: list[str]) -> None:
        """Forgets these slots, once what waits in them has been sent. One that never showed is dropped."""
        keys: list[dict[str, object]] = [{"slot": self._slot_key(room, slot)} for slot in slots]
        self._sql.run_for_each(f"DELETE FROM outbox WHERE slot = :slot AND {_NEVER_SHOWN}", keys)
        self._sql.run_for_each("UPDATE outbox SET slot = NULL, prompt = FALSE WHERE slot = :slot", keys)
        if slots:
            self._sql.run("DELETE FROM outbox WHERE room = :room AND slot IS NULL AND NOT waiting", room=room)

    def forget_sent(self, room: bytes, slot: str) -> None:
        """The slot's next content is sent anew, and takes the place of any that still waits."""
        self._sql.run("DELETE FROM outbox WHERE slot = :slot", slot=self._slot_key(room, slot))

    def retire_all(self, room: bytes) -> None:
        self._sql.run("UPDATE outbox SET slot = NULL WHERE room = :room", room=room)
        self._sql.run("DELETE FROM outbox WHERE room = :room AND NOT waiting", room=room)

    def is_unsent(self, room: bytes, slot: str) -> bool:
        sql = "SELECT 1 FROM outbox WHERE slot = :slot AND waiting AND sealed_message_id IS NULL"
        return bool(self._sql.rows(sql, slot=self._slot_key(room, slot)))

    def waiting(self, chat: bytes, limit: int) -> list[QueuedMessage]:
        rows = self._sql.rows(
            f"SELECT {_COLUMNS} FROM outbox WHERE chat = :chat AND waiting "
            "ORDER BY background, place, id LIMIT :limit",
            chat=chat,
            limit=limit,
        )
        return [self._queued(chat, row) for row in rows]

    def finish(self, message: QueuedMessage, message_id: int | None) -> None:
        """Done with this revision. With no id, the next will be sent anew.

        One that came meanwhile goes to the back, or a board that keeps changing would hold up all the rest.
        It needs no transaction, since nothing changes a row that has lost its slot.
        """
        kept = not message.final and self._sql.rows(
            "UPDATE outbox SET waiting = (revision <> :revision), sealed_message_id = :message_id, "
            f"prompt = FALSE, place = {_LAST_PLACE} "
            "WHERE id = :id AND (slot IS NOT NULL OR revision <> :revision) RETURNING id",
            id=message.id,
            chat=message.chat,
            revision=message.revision,
            message_id=message_id and self._keys.seal(str(message_id).encode(), message.room),
        )
        if not kept:
            self._sql.run("DELETE FROM outbox WHERE id = :id", id=message.id)

    def withdraw(self, chat: bytes) -> list[QueuedMessage]:
        """Forgets a chat, and gives what waited for it: to one worker only, however many ask."""
        sql = f"DELETE FROM outbox WHERE chat = :chat RETURNING waiting, place, {_COLUMNS}"
        in_order = sorted(self._sql.rows(sql, chat=chat))
        return [self._queued(chat, row) for waiting, _place, *row in in_order if waiting]

    def chats_waiting(self) -> list[bytes]:
        return [chat for (chat,) in self._sql.rows("SELECT DISTINCT chat FROM outbox WHERE waiting")]

    def has_unsent_prompt(self, room: bytes) -> bool:
        sql = "SELECT 1 FROM outbox WHERE room = :room AND waiting AND prompt LIMIT 1"
        return bool(self._sql.rows(sql, room=room))

    def backlog(self, room: bytes) -> int:
        sql = "SELECT count(*) FROM outbox WHERE room = :room AND waiting"
        return int(self._sql.value(sql, room=room))

    def count(self) -> int:
        return int(self._sql.value("SELECT count(*) FROM outbox WHERE waiting"))

    def _slot_key(self, room: bytes, slot: str) -> bytes:
        return self._keys.hash("slot", room.hex(), slot)

    def _queued(self, chat: bytes, row: Sequence[Any]) -> QueuedMessage:
        number, room, revision, sealed, sealed_message_id, slot, background, prompt, queued_at = row
        return QueuedMessage(
            id=number,
            chat=chat,
            room=room,
            revision=revision,
            content=self._readable(sealed, room),
            message_id=int(self._readable(sealed_message_id or b"", room) or 0) or None,
            final=slot is None,
            background=bool(background),
            prompt=bool(prompt),
            queued_at=queued_at,
        )
