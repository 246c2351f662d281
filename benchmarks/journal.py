"""The simulation's ledger, for real processes.

A worker writes each change of a room to a table, in the transaction that saves it. So the table holds exactly
what was committed, wherever a kill strikes.
"""

import pickle
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table

from bot.hosting import change, clock_steps
from bot.hosting.messages import read_outgoing
from bot.hosting.room import read_room, write_room
from bot.hosting.runner import GameRunner
from bot.store.database import Transaction
from bot.store.outbox import NewMessage, Outbox
from bot.store.rooms import SavedRoom
from bot.telegram.updates.router import Router
from tests.simulation.ledger import Commit, Ledger, Step, spying
from tests.support.rows import connection_to

TABLE = Table("journal", MetaData(), Column("id", Integer, primary_key=True), Column("entry", LargeBinary))
_HANDLED_FILE = "handled"


@dataclass
class _Entry:
    update_id: int | None = None
    steps: list[Step] = field(default_factory=list)
    queued: list[NewMessage] = field(default_factory=list)
    room: SavedRoom | None = None
    moment: float = 0


class _Writer(threading.local):
    def __init__(self) -> None:
        self._entry = _Entry()

    def transact_change(self, transact: Any, *arguments: Any) -> Any:
        *_, update_id, _opening, tx = arguments
        self._entry = _Entry(update_id)
        outcome = transact(*arguments)
        if self._entry.room:
            _append(tx, self._entry)
        return outcome

    def step(self, step: Any, game: Any, command: Any, now: float) -> Any:
        after, events = step(game, command, now)
        self._entry.steps.append(Step(game, command, now, after, events))
        return after, events

    def add(self, add: Any, outbox: Outbox, room: bytes, messages: list[NewMessage], now: float) -> Any:
        self._entry.queued += messages
        return add(outbox, room, messages, now)

    def save(self, save: Any, saved: change.RoomChange) -> Any:
        chats = save(saved)
        self._entry.room, self._entry.moment = write_room(saved.key, saved.room), time.monotonic()
        return chats

    async def route(self, route: Any, router: Router, update: Any) -> None:
        await route(router, update)
        with Path(_HANDLED_FILE).open("a") as handled:  # noqa: ASYNC230
            handled.write(f"{update.update_id} {time.monotonic()}\n")


def _append(tx: Transaction, entry: _Entry) -> None:
    tx.rooms._run(TABLE.insert(), entry=pickle.dumps(entry))


def writing() -> AbstractContextManager[None]:
    """In a worker."""
    writer = _Writer()
    return spying(
        (GameRunner, "_transact_change", writer.transact_change),
        (change, "step", writer.step),
        (clock_steps, "step", writer.step),
        (Outbox, "add", writer.add),
        (change.RoomChange, "save", writer.save),
        (Router, "route", writer.route),
    )


@contextmanager
def reading(folder: Path, database: Path | str) -> Iterator["Reader"]:
    with connection_to(database) as connection:
        TABLE.create(connection)
    with (folder / _HANDLED_FILE).open("a+") as handled:
        yield Reader(database, handled)
    with connection_to(database) as connection:
        TABLE.drop(connection)


class Reader(Ledger):
    def __init__(self, database: Path | str, handled: Iterator[str]) -> None:
        super().__init__()
        self._database = database
        self._handled_lines = handled

    def catch_up(self) -> None:
        # These first, so that a handled update's commit is never missing.
        handled = {int(number): float(moment) for number, moment in map(str.split, self._handled_lines)}
        with connection_to(self._database) as connection:
            rows = connection.execute(TABLE.delete().returning(TABLE)).all()
        for entry in (pickle.loads(row.entry) for row in sorted(rows)):
            commit = Commit(read_room(entry.room), entry.steps, entry.update_id, entry.moment)
            self._note_commit(entry.room.key, commit)
            for message in entry.queued:
                self.chats[message.chat_id].queued.append((read_outgoing(message.content), message.slot))
        self.handled |= handled
