"""What a game leaves for the next: its score, and all that its Play again button is too small to hold."""

import msgspec

from bot.hosting.personal_records import KEPT_SECONDS, PersonalRecord, PersonalRecords
from bot.hosting.preferences import Preferences
from bot.hosting.room import Room
from bot.hosting.score import SCORES, Score, with_game
from bot.store.database import Transaction

TOKEN_LENGTH = 16


class Rematch(PersonalRecord, kw_only=True):
    people: dict[int, str] = msgspec.field(default_factory=dict)
    """The players who are still to be called, each with their language."""
    preferences: Preferences = msgspec.field(default_factory=Preferences)
    computers: int = 0
    evening: str | None = None


REMATCHES = PersonalRecords("rematch", Rematch)


def rematch_token(room: Room) -> str:
    return room.game.commitment[:TOKEN_LENGTH]


def evening_of(room: Room) -> str | int:
    """What its score is kept under. Private games share one through their rematches."""
    return room.group_id or room.evening or rematch_token(room)


def score_after(tx: Transaction, room: Room, now: float) -> Score | None:
    """Strangers have no evening, and the names at a table stand for nobody whom `/forget` could find."""
    if not (room.group_id or room.code):
        return None
    names = {player: room.people[player].name for player in room.public.people}
    return with_game(SCORES.load(tx, evening_of(room), now), room.game, names, room.group_id, now)


def save_score(tx: Transaction, room: Room, now: float) -> None:
    if room.score:
        SCORES.save(tx, evening_of(room), room.score, now)


def save_rematch(tx: Transaction, room: Room, now: float) -> None:
    played = room.public.people if room.game.ending and not room.table else []
    rematch = Rematch(
        people={player: room.people[player].language for player in played if not room.people[player].blocked},
        group_id=room.group_id,
        expires_at=now + KEPT_SECONDS,
        preferences=Preferences.of(room),
        computers=sum(seat.computer for seat in room.public.seats),
        evening=None if room.group_id else str(evening_of(room)),
    )
    REMATCHES.save(tx, rematch_token(room), rematch, now)


def take_players(tx: Transaction, token: str, now: float) -> dict[int, str]:
    """Those to call back, who are called only once."""
    rematch = REMATCHES.load(tx, token, now)
    if rematch is None:
        return {}
    REMATCHES.save(tx, token, msgspec.structs.replace(rematch, people={}), now)
    return rematch.people
