"""Keeps each chat's or topic's fight as a record, and queues its messages in the same transaction."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
import structlog

from bot.dice.tracker import Tracker
from bot.hosting.messages import Keyboard, OutgoingMessage
from bot.i18n import translator
from bot.store.database import Transaction
from bot.store.errors import DamagedRowError
from bot.store.record_index import RecordIndex, Subject
from bot.telegram.fight.keyboards import board_keyboard, turn_keyboard
from bot.wording.tracker import board, final_board, turn_call

log = structlog.get_logger()

KEPT_SECONDS = 14 * 24 * 3600
# Telegram sends an update again for a day at most.
_COUNTED_SECONDS = 24 * 3600
_BOARD, _TURN = "board", "turn"
_RECORD = "fight"
_NOBODY = 0


class Venue(NamedTuple):
    chat_id: int
    topic: int | None


@dataclass
class Fight:
    """Saved as JSON, so a new field needs a default."""

    tracker: Tracker
    language: str
    title: str | None = None
    token: str = field(default_factory=lambda: secrets.token_urlsafe(6))
    """Tells its buttons from those of the chat's earlier fights."""
    orders: list[int] = field(default_factory=list)
    """The ids of the messages whose turn orders it has taken in."""
    comments_on: int | None = None
    """The channel's post in whose comments it is fought."""


def fights_naming(tx: Transaction, subjects: Iterable[Subject], now: float) -> dict[Venue, float]:
    """Each with the moment when it expires."""
    index = RecordIndex(tx, _RECORD, now)
    return {Venue(*json.loads(key)): until for each in subjects for key, until in index.find(each).items()}


class SavedFight:
    """A venue's fight, locked until the transaction ends. Change or replace `fight`, then `save`."""

    def __init__(self, tx: Transaction, venue: Venue, now: float, *, by_outsider: bool = False) -> None:
        self._tx = tx
        self.venue = venue
        self._now = now
        self._by_outsider = by_outsider
        self._name = (_RECORD, venue.chat_id, venue.topic or 0)
        self._key = tx.records.key(*self._name)
        self.chats_to_wake: set[bytes] = set()
        self.board_in_view = False
        """Then a turn with nobody to mention needs no message, which spares the group's twenty a minute."""
        tx.records.lock(*self._name)
        self.fight = self._load()
        self._indexed = self._subjects()
        self._board_shown = self.fight and self._board(self.fight)
        self._turn_called = self.fight.tracker.turns if self.fight else 0

    def count_update(self, update_id: int) -> bool:
        """False if it has been counted before, even for a fight that has ended since."""
        name = ("counted update", update_id)
        if self._tx.records.get(*name, now=self._now):
            return False
        self._tx.records.put(*name, value=True, expires_at=self._now + _COUNTED_SECONDS)
        return True

    def begin(self, fight: Fight) -> None:
        self.end()
        self.fight = fight

    def save(self, expires_at: float | None = None) -> None:
        if not (fight := self.fight):
            return
        expires_at = expires_at or self._now + KEPT_SECONDS
        self._tx.records.put(*self._name, value=msgspec.to_builtins(fight), expires_at=expires_at)
        self._index(expires_at)
        tracker, t = fight.tracker, translator(fight.language)
        if tracker.turns != self._turn_called and (fighter := tracker.current):
            # A call that still waits is out of date. The next is sent anew, since an edit pings nobody.
            self._tx.outbox.forget_sent(self._key, _TURN)
            mention = self.venue.chat_id < 0 and fighter.has_player
            if mention or not self.board_in_view:
                keyboard = turn_keyboard(fight.token, self.venue.topic, tracker, t)
                self._queue(_TURN, turn_call(tracker, t, mention=mention), keyboard)
        if (html := self._board(fight)) != self._board_shown:
            self._queue(_BOARD, html, board_keyboard(fight.token, self.venue.topic, t))

    def end(self) -> None:
        if self.fight:
            self._queue(_BOARD, final_board(self.fight.tracker, translator(self.fight.language)), None)
        self.forget()

    def forget(self) -> None:
        self._tx.outbox.retire_all(self._key)
        self._tx.records.delete(*self._name)
        self.fight, self._board_shown, self._turn_called = None, None, 0
        self._index(self._now)

    def forget_person(self, user_id: int, username: str | None, expires_at: float) -> None:
        """Their combatants go. If they made it, the chat's admins run it from now on."""
        if self.fight is None:
            return
        tracker = self.fight.tracker
        for fighter in list(tracker.fighters):
            if fighter.player == user_id or (username and fighter.username == username):
                tracker.remove(fighter)
        if tracker.maker == user_id:
            tracker.maker = _NOBODY
        self._tx.outbox.forget_sent(self._key, _TURN)  # its text may name them
        self.save(expires_at)

    def adopt(self, fight: Fight) -> None:
        """Goes on with a fight from another chat, under a new board."""
        self.begin(fight)
        self._turn_called = fight.tracker.turns
        # Message ids start anew in each chat.
        fight.orders.clear()

    def _subjects(self) -> set[Subject]:
        if self.fight is None:
            return set()
        tracker = self.fight.tracker
        players = (name for fighter in tracker.fighters for name in (fighter.player, fighter.username))
        return {subject for subject in (self.venue.chat_id, tracker.maker, *players) if subject}

    def _index(self, until: float) -> None:
        before, self._indexed = self._indexed, self._subjects()
        RecordIndex(self._tx, _RECORD, self._now).update(json.dumps(self.venue), before, self._indexed, until)

    def _load(self) -> Fight | None:
        try:
            return msgspec.convert(self._tx.records.get(*self._name, now=self._now), Fight | None)
        except (DamagedRowError, msgspec.ValidationError) as error:
            log.warning("damaged fight left out", error=error)
            return None

    @staticmethod
    def _board(fight: Fight) -> str:
        return board(fight.tracker, fight.title, translator(fight.language))

    def _queue(self, slot: str, html: str, keyboard: Keyboard | None) -> None:
        chat_id, topic = self.venue
        message = OutgoingMessage(
            chat_id,
            html,
            keyboard,
            topic,
            self.fight.comments_on if self.fight else None,
            edit_only=not keyboard,
            ranks_as_reply=True,
            for_outsider=self._by_outsider,
        )
        self.chats_to_wake |= self._tx.outbox.add(self._key, [message.queued(slot)], self._now)
