"""What really happened, whatever the bot believes: what was committed, and what Telegram carried out."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from unittest.mock import patch

from bot.hosting import change, clock_steps
from bot.hosting.change import RoomChange
from bot.hosting.messages import read_outgoing
from bot.hosting.room import Room
from bot.mafia import Command, Event, Game
from bot.store.outbox import Outbox
from bot.telegram.delivery.outbox_sender import OutboxSender
from bot.telegram.updates.router import Router

_UPDATE = ContextVar("update", default=None)
FROM_OUTBOX = ContextVar("from the outbox", default=False)


@dataclass(frozen=True)
class Step:
    before: Game
    command: Command
    now: float
    after: Game
    events: list[Event]


@dataclass(frozen=True)
class Commit:
    """One saved change of a room."""

    room: Room
    steps: list[Step]
    update_id: int | None
    moment: float


@dataclass
class Sent:
    """A new message or an edit."""

    html: str
    is_new: bool
    from_outbox: bool
    reader: int | None
    """Of an ephemeral message."""
    in_doubt: bool
    """The bot cannot know that it arrived, so it may send it again."""


@dataclass
class Chat:
    queued: list = field(default_factory=list)
    """Each message, and the slot that it has if it is a screen."""
    sent: list[Sent] = field(default_factory=list)


class Ledger:
    def __init__(self):
        self.rooms = defaultdict(list)
        self.chats = defaultdict(Chat)
        self.confirmed = set()
        self.handled = {}
        """When each update was last handled to its end."""
        self.interruptions = []
        self._steps, self._on_commit, self._last_batch = [], [], []
        self._in_flight, self._first_rooms = {}, {}

    def room_of(self, user_id):
        """The first that they opened or joined, as it was last saved."""
        return self.rooms[self._first_rooms[user_id]][-1].room if user_id in self._first_rooms else None

    @contextmanager
    def transaction(self):
        self._steps, self._on_commit = [], []
        yield
        for note in self._on_commit:
            note()

    def note_offset(self, offset):
        """An update that Telegram has dropped meanwhile is in no batch, and so was never confirmed."""
        self.confirmed |= {number for number in self._last_batch if number < offset}

    def note_call(self, method, params, result, *, unanswered):
        if method == "getUpdates":
            self._last_batch = [update["update_id"] for update in result]
        elif params.chat_id and (html := params.text("text") or params.text("caption")):
            ephemeral = params.object("ephemeral_message_parameters") or params
            reader = ephemeral.number("receiver_user_id") or None
            sent = Sent(html, method.startswith("send"), FROM_OUTBOX.get(), reader, unanswered)
            self.chats[params.chat_id].sent.append(sent)
            if sent.from_outbox:
                self._in_flight[reader or params.chat_id] = sent

    def note_death(self):
        for sent in self._in_flight.values():
            sent.in_doubt = True
        self._in_flight.clear()

    def note_interruption(self):
        self.interruptions.append(asyncio.get_running_loop().time())

    def watching(self):
        return spying(
            (change, "step", self._step),
            (clock_steps, "step", self._step),
            (RoomChange, "save", self._save),
            (Outbox, "add", self._add),
            (OutboxSender, "_deliver", self._deliver),
            (Router, "route", self._route),
        )

    def _step(self, step, game, command, now):
        after, events = step(game, command, now)
        self._steps.append(Step(game, command, now, after, events))
        return after, events

    def _save(self, save, change):
        commit = Commit(change.room, self._steps, _UPDATE.get(), asyncio.get_running_loop().time())
        self._on_commit.append(partial(self._note_commit, change.key, commit))
        return save(change)

    def _note_commit(self, key, commit):
        self.rooms[key].append(commit)
        for user_id in (commit.room.chat_id, *commit.room.people):
            self._first_rooms.setdefault(user_id, key)

    def _add(self, add, outbox, room, messages, now):
        for message in messages:
            entry = read_outgoing(message.content), message.slot
            self._on_commit.append(partial(self.chats[message.chat_id].queued.append, entry))
        return add(outbox, room, messages, now)

    async def _deliver(self, deliver, sender, chat, bundle):
        FROM_OUTBOX.set(True)
        _UPDATE.set(None)  # this task may have been begun by an update's
        waiting = await deliver(sender, chat, bundle)
        self._in_flight.pop(bundle.outgoing.chat_id, None)
        return waiting

    async def _route(self, route, router, update):
        _UPDATE.set(update.update_id)
        await route(router, update)
        self.handled[update.update_id] = asyncio.get_running_loop().time()


@contextmanager
def spying(*spies):
    """Each is an owner, the name of its function, and a spy that is given that function and its arguments."""
    with ExitStack() as stack:
        for owner, name, spy in spies:
            stack.enter_context(patch.object(owner, name, _as_function(spy, getattr(owner, name))))
        yield


def _as_function(spy, real):
    """Unlike a partial, a function becomes a method when it is set on a class."""
    return lambda *arguments: spy(real, *arguments)
