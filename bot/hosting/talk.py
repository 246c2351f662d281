"""What relayed talk keeps beyond a game: whom each person has muted, and who still hears them."""

import msgspec

from bot.hosting.personal_records import KEPT_SECONDS, PersonalRecord, PersonalRecords
from bot.hosting.room import Room
from bot.mafia import Mode
from bot.store.database import Transaction

AFTER_GAME_MINUTES = 10


class Mutes(PersonalRecord, kw_only=True):
    people: dict[int, list[int]] = msgspec.field(default_factory=dict)
    """One person, and those whom they have muted."""


class Talker(msgspec.Struct):
    seat: int
    name: str
    language: str
    spoke_at: list[float] = []


class AfterGame(PersonalRecord, kw_only=True):
    people: dict[int, Talker] = msgspec.field(default_factory=dict)
    among_strangers: bool = False


MUTES = PersonalRecords("mutes", Mutes)
AFTER_GAMES = PersonalRecords("after game", AfterGame)


def load_mutes(tx: Transaction, user_id: int, now: float) -> list[int]:
    return (MUTES.load(tx, user_id, now) or Mutes()).people.get(user_id, [])


def save_mutes(tx: Transaction, user_id: int, muted: list[int], now: float) -> None:
    record = Mutes(people={user_id: muted}, expires_at=now + KEPT_SECONDS)
    MUTES.save(tx, user_id, record if muted else None, now)


def talks_on(room: Room) -> bool:
    """Whether its people can go on writing to each other, now that it has ended."""
    return room.chat_id is None and room.public.ending is not None and len(room.public.people) > 1


def save_after_game(tx: Transaction, room: Room, now: float) -> None:
    public = room.public
    people = {
        player: Talker(public[player].seat, room.people[player].name, room.people[player].language)
        for player in public.people
        if not room.people[player].blocked
    }
    until, among_strangers = now + AFTER_GAME_MINUTES * 60, public.mode is Mode.PUBLIC
    record = AfterGame(people=people, expires_at=until, among_strangers=among_strangers)
    AFTER_GAMES.save(tx, public.commitment, record, now)
