"""The settings of a game that has ended, kept for its Play again button, which is too small to hold them."""

import msgspec

from bot.hosting.preferences import Preferences
from bot.hosting.room import Room
from bot.store.database import Transaction
from bot.store.errors import DamagedRowError

TOKEN_LENGTH = 16
KEPT_SECONDS = 12 * 3600
_RECORD = "rematch"


def rematch_token(room: Room) -> str:
    return room.game.commitment[:TOKEN_LENGTH]


def save_rematch(tx: Transaction, room: Room, now: float) -> None:
    value = msgspec.to_builtins(Preferences.of(room))
    tx.records.put(_RECORD, rematch_token(room), value=value, expires_at=now + KEPT_SECONDS)


def load_rematch(tx: Transaction, token: str, now: float) -> Preferences | None:
    """None once it has expired, or if it is damaged."""
    try:
        saved = tx.records.get(_RECORD, token, now=now)
    except DamagedRowError:
        return None
    return msgspec.convert(saved, Preferences) if saved else None
