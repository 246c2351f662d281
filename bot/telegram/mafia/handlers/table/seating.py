"""Who sits at a table, and the lobby that they fill."""

import re

from aiogram.types import Message

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.room import Person, Room
from bot.hosting.table import Table
from bot.mafia import Join, Mode, Validate
from bot.telegram.mafia.handlers.table.pasted_names import tidy_names
from bot.telegram.mafia.names import names_at
from bot.telegram.mafia.table.keys import table_of

_BETWEEN_NAMES = re.compile("[,،] ")


def names_in(message: Message | None) -> list[str]:
    """Those that `closing_pages` wrote."""
    if message is None or message.text is None:
        return []
    codes = [entity.extract_from(message.text) for entity in message.entities or () if entity.type == "code"]
    return tidy_names(_BETWEEN_NAMES.split(codes[-1])) if codes else []


def new_table(preferences: Preferences, moderator: int, language: str, now: float) -> Room:
    room = preferences.new_room(Mode.TABLE, now, language, moderator)
    room.chat_id, room.table = moderator, Table(released_script=False)
    return room


def seat_all(change: RoomChange, names: list[str]) -> None:
    """In place of those seated. A player's id is their seat."""
    room = change.room
    table_of(room).entered = None
    for player in room.public.seats:
        change.play(Validate(None, player.id))
    room.people = {seat: Person(name, room.language) for seat, name in enumerate(names, 1)}
    for seat in room.people:
        change.play(Join(seat))


def reopen(change: RoomChange) -> None:
    """The same names and settings with a new seed, since some may have seen their cards."""
    room, names = change.room, names_at(change.room)
    assert room.chat_id is not None
    fresh = new_table(Preferences.of(room), room.chat_id, room.language, change.now)
    room.game, room.table, room.menu, room.drafts = fresh.game, fresh.table, None, {}
    seat_all(change, names)
