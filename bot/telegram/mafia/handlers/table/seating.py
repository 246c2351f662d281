"""Who sits at a table: names as pasted, and the lobby that they fill."""

import re
import unicodedata
from collections.abc import Iterable

from aiogram.types import Message

from bot.dice.lists import LINES, SPACES, first_separator, split_names
from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.room import Person, Room
from bot.hosting.table import Table
from bot.mafia import Join, Mode, Validate
from bot.telegram.mafia.names import MAX_NAME, names_at, tidy_name
from bot.wording.text import cut

# "Players:" before the list. A second colon would make it a way of numbering instead.
# The letter is sought in a lookahead, since backtracking over it takes quadratic time.
_HEADING = re.compile(r"\A(?=[^\n:：]*[^\W\d])[^\n:：]*+[:：](?![()])(?=[^:：]+\Z)")
# What stands between names in a sentence. A list need not be in the moderator's language.
_AND = re.compile(r"(?<=\s)(?:and|y|e|und|и|і|й|та|ды|و|[&/])(?=\s)")
_BETWEEN_NAMES = re.compile("[,،] ")


def read_names(text: str) -> list[str]:
    listing = _HEADING.sub("", unicodedata.normalize("NFC", text))
    separator = first_separator(listing)
    if separator == SPACES:
        return tidy_names(name for part in _AND.split(listing) for name in _spaced_names(part))
    return tidy_names(split_names(listing if separator == LINES else _AND.sub(",", listing)))


def _spaced_names(text: str) -> list[str]:
    first_and_last_name = len(text.split()) == 2
    return [text] if first_and_last_name else split_names(text)


def read_one_name(text: str) -> list[str]:
    """Whatever spaces, commas and conjunctions it has. Empty if nothing of it would show."""
    return tidy_names([" ".join(split_names(unicodedata.normalize("NFC", text)))])


def tidy_names(names: Iterable[str]) -> list[str]:
    return [cut(name, MAX_NAME) for name in map(tidy_name, names) if name]


def names_in(message: Message | None) -> list[str]:
    """Those that `closing_pages` wrote."""
    if message is None or message.text is None:
        return []
    codes = [entity.extract_from(message.text) for entity in message.entities or () if entity.type == "code"]
    return tidy_names(_BETWEEN_NAMES.split(codes[-1])) if codes else []


def new_table(preferences: Preferences, moderator: int, language: str, now: float) -> Room:
    room = preferences.new_room(Mode.TABLE, now, language, moderator)
    room.chat_id, room.table = moderator, Table()
    return room


def seat_all(change: RoomChange, names: list[str]) -> None:
    """In place of those seated. A player's id is their seat."""
    room = change.room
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
