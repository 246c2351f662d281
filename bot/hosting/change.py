"""One transaction's work on one room: commands are played, and what follows is saved and queued."""

import hashlib
from collections.abc import Container
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from bot.hosting.messages import DELETED, OutgoingMessage, Screen
from bot.hosting.rematches import save_rematch, save_score, score_after
from bot.hosting.room import Room, Shown, write_room
from bot.hosting.talk import save_after_game, talks_on
from bot.mafia import Act, Command, Ended, Event, Game, changed_views, open_voters, step
from bot.store.database import Transaction
from bot.store.outbox import NewMessage
from bot.store.rooms import RoomLookup

_MAX_WAITING = 20
_MAX_WAITING_IN_LOBBY = 5


class Narrator(Protocol):
    """Puts a game into words. One-off messages come from events, and screens from the state."""

    def tell(self, room: Room, events: list[Event]) -> list[OutgoingMessage]: ...

    def screens(self, room: Room, only: Container[int] | None = None) -> list[Screen]:
        """With `only`, just those in these chats."""

    def answered(self, before: Room, events: list[Event]) -> list[Screen]:
        """The screens of `before` whose closing text should tell of the choices among these events."""

    def apologise(self, room: Room) -> list[OutgoingMessage]: ...

    def report_loss(self, room: Room, chat_id: int) -> OutgoingMessage: ...


class RoomChange:
    def __init__(
        self, tx: Transaction, narrator: Narrator, key: bytes, room: Room, now: float, *, is_new: bool = False
    ) -> None:
        self.tx = tx
        self.key = key
        self.room = room
        self.now = now
        self.is_new = is_new
        self.not_due_before = now
        self._narrator = narrator
        self._game_before = room.game
        self._lookups: set[RoomLookup] = set() if is_new else room.lookups
        self._outgoing: list[OutgoingMessage] = []
        self._events: list[Event] = []
        self._only_choices = True

    def play(self, command: Command) -> list[Event]:
        after, events = step(self.room.game, command, self.now)
        if not events and after == self.room.game:
            return []  # such as the grace after a start, which would otherwise redraw every game
        self.room.game = after
        if any(isinstance(event, Ended) for event in events):
            # The ending tells it. It is saved with the room, since the action may yet be denied.
            self.room.score = score_after(self.tx, self.room, self.now)
        self._events += events
        self._only_choices &= isinstance(command, Act)
        self._outgoing += self._narrator.tell(self.room, events)
        return events

    def send(self, *outgoing: OutgoingMessage) -> None:
        self._outgoing += outgoing

    def save(self) -> set[bytes]:
        """Returns the keys of the chats that have new messages waiting."""
        room, tx = self.room, self.tx
        gone, screens = self._redraw()
        chats = tx.outbox.add(self.key, closing_edits(gone), self.now)
        essential = {slot for slot, shown in gone.items() if shown.afterwards.essential}
        tx.outbox.retire(self.key, list(gone), essential)
        chats |= tx.outbox.add(self.key, [*self._news(), *screens], self.now)
        if room.game.over:
            save_score(tx, room, self.now)
            if room.offers_rematch:
                save_rematch(tx, room, self.now)
            if talks_on(room):
                save_after_game(tx, room, self.now)
            tx.outbox.retire_all(self.key)
            tx.rooms.delete(self.key)
            return chats
        lookups = room.lookups
        tx.rooms.remove_lookups(self.key, self._lookups - lookups)
        tx.rooms.add_lookups(self.key, lookups - self._lookups)
        room.people = {key: person for key, person in room.people.items() if room.game.find(key)}
        room.saved_at = self.now
        due_at = room.due_at
        tx.rooms.save(write_room(self.key, room), due_at and max(due_at, self.not_due_before))
        return chats

    def has_unsent_screen(self, chat_id: int) -> bool:
        slots = (
            slot
            for slot, shown in self.room.shown.items()
            if shown.chat_id == chat_id and not shown.ephemeral
        )
        return any(self.tx.outbox.is_unsent(self.key, slot) for slot in slots)

    @property
    def _opens_phase(self) -> bool:
        """From the deal to the ending. Nobody can bring that about at will, over and over."""
        before, game = self._game_before, self.room.game
        return (before.dealt or (game.dealt and not game.over)) and before.phase.serial != game.phase.serial

    def _news(self) -> list[NewMessage]:
        """Lesser news, which commands can cause without end, is left out where its chat is far behind."""
        messages = [message.queued() for message in self._outgoing]
        if self._opens_phase:
            return messages
        outbox, kept = self.tx.outbox, []
        limit = _MAX_WAITING if self._game_before.dealt else _MAX_WAITING_IN_LOBBY
        for message in messages:
            ahead = [] if message.background else outbox.waiting(outbox.chat_key(message.chat_id), limit)
            contents = [each.content for each in ahead if not each.background]
            if len(contents) < limit and message.content not in contents[-1:]:
                kept.append(message)
        return kept

    def _redraw(self) -> tuple[dict[str, Shown], list[NewMessage]]:
        """Against the screens last queued: those gone, by slot, and those new or changed."""
        before = self.room.shown
        only = chats_affected(self.room, self._game_before, self._events) if self._only_choices else None
        after = {slot: shown for slot, shown in before.items() if only and shown.chat_id not in only}
        changed = []
        for screen in self._narrator.screens(self.room, only):
            message = screen.message.queued(screen.slot, prompt=screen.holds_clock and self._opens_phase)
            basis = screen.edited_for.encode() if screen.edited_for else message.content
            digest = hashlib.blake2b(basis, digest_size=8).hexdigest()
            after[screen.slot] = _shown(screen, digest)
            if screen.slot not in before or before[screen.slot].digest != digest:
                changed.append(message)
        self.room.shown = after
        gone = {slot: shown for slot, shown in before.items() if slot not in after}
        return self._with_last_choices(gone) | _posted_anew(gone, after), changed

    def _with_last_choices(self, gone: dict[str, Shown]) -> dict[str, Shown]:
        """A screen that a choice has closed was never drawn with that choice."""
        before = replace(self.room, game=self._game_before)
        answered = self._narrator.answered(before, self._events) if gone else []
        return gone | {screen.slot: _shown(screen, "") for screen in answered if screen.slot in gone}


def chats_affected(room: Room, before: Game, events: list[Event]) -> set[int] | None:
    """The chats whose screens some choices can have changed. None if it may be any."""
    if not events:
        return None
    if room.group_id and (voters := open_voters(before, room.game, events)):
        return {room.group_id, *voters}
    return changed_views(before, room.game, events)


def _shown(screen: Screen, digest: str) -> Shown:
    message = screen.message
    return Shown(
        message.chat_id, digest, screen.closing_text, message.ephemeral, screen.afterwards, message.picture
    )


def _posted_anew(gone: dict[str, Shown], present: dict[str, Shown]) -> dict[str, Shown]:
    running = {(shown.chat_id, shown.afterwards.series) for shown in present.values()}
    return {
        slot: structs.replace(shown, afterwards=DELETED)
        for slot, shown in gone.items()
        if shown.afterwards.series and (shown.chat_id, shown.afterwards.series) in running
    }


def closing_edits(screens: dict[str, Shown]) -> list[NewMessage]:
    return [
        OutgoingMessage(
            shown.chat_id,
            shown.closing_text,
            shown.afterwards.keyboard,
            ephemeral=shown.ephemeral,
            picture=shown.picture,
            deletes=shown.afterwards.deleted,
            edit_only=not (shown.ephemeral or shown.afterwards.essential),
        ).queued(slot)
        for slot, shown in screens.items()
        if shown.closing_text
    ]
