"""One transaction's work on one room: commands are played, and what follows is saved and queued."""

import hashlib
from collections.abc import Container
from typing import Protocol

from bot.hosting.messages import OutgoingMessage, Screen
from bot.hosting.room import Room, Shown, write_room
from bot.mafia.commands import Act, Command
from bot.mafia.engine import step
from bot.mafia.events import Crowd, Event
from bot.mafia.roles import Side, Verb
from bot.mafia.schedule import next_due
from bot.mafia.state import Game
from bot.mafia.views import recipients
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
        self._played: list[tuple[Command, list[Event]]] = []

    def play(self, command: Command) -> list[Event]:
        self.room.game, events = step(self.room.game, command, self.now)
        self._played.append((command, events))
        self._outgoing += self._narrator.tell(self.room, events)
        return events

    def send(self, *outgoing: OutgoingMessage) -> None:
        self._outgoing += outgoing

    def save(self) -> set[bytes]:
        """Returns the keys of the chats that have new messages waiting."""
        room, tx = self.room, self.tx
        closings, retired, screens = self._redraw()
        chats = tx.outbox.add(self.key, closings, self.now)
        tx.outbox.retire(self.key, retired)
        chats |= tx.outbox.add(self.key, [*self._news(), *screens], self.now)
        if room.game.over:
            tx.outbox.retire_all(self.key)
            tx.rooms.delete(self.key)
            return chats
        lookups = room.lookups
        tx.rooms.remove_lookups(self.key, self._lookups - lookups)
        tx.rooms.add_lookups(self.key, lookups - self._lookups)
        room.people = {key: person for key, person in room.people.items() if room.game.find(key)}
        room.saved_at = self.now
        due_at = next_due(room.game)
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

    def _redraw(self) -> tuple[list[NewMessage], list[str], list[NewMessage]]:
        """Against the screens last queued: the last edits and slots of those gone, and those changed."""
        before, only = self.room.shown, witnesses(self.room.game, self._played)
        after = {slot: shown for slot, shown in before.items() if only and shown.chat_id not in only}
        changed = []
        for screen in self._narrator.screens(self.room, only):
            message = screen.message.queued(screen.slot, prompt=screen.holds_clock and self._opens_phase)
            digest = hashlib.blake2b(message.content, digest_size=8).hexdigest()
            after[screen.slot] = Shown(message.chat_id, digest, screen.closing_text, screen.message.ephemeral)
            if screen.slot not in before or before[screen.slot].digest != digest:
                changed.append(message)
        self.room.shown = after
        gone = {slot: shown for slot, shown in before.items() if slot not in after}
        return closing_edits(gone), list(gone), changed


def witnesses(game: Game, played: list[tuple[Command, list[Event]]]) -> set[int] | None:
    """Whose screens secret choices can change. None, for everyone's, after any other command."""
    acts = [command for command, _ in played if isinstance(command, Act)]
    audiences = {event.audience for _, events in played for event in events}
    if not played or len(acts) < len(played) or Crowd.EVERYONE in audiences:
        return None
    # The mafia's tally moves without a word to them when one of them sleeps or is jailed.
    if any(act.choice.verb is Verb.JAIL or game[act.player].spec.side is Side.MAFIA for act in acts):
        audiences.add(Crowd.MAFIA)
    return {act.player for act in acts}.union(*(recipients(game, audience) for audience in audiences))


def closing_edits(screens: dict[str, Shown]) -> list[NewMessage]:
    return [
        OutgoingMessage(
            shown.chat_id, shown.closing_text, ephemeral=shown.ephemeral, edit_only=not shown.ephemeral
        ).queued(slot)
        for slot, shown in screens.items()
        if shown.closing_text
    ]
