"""All that is kept for a group between its games: moved when it gets a new id, and erased on request."""

from typing import Any

from bot.hosting.personal_records import PersonalRecords
from bot.hosting.preferences import forget_preferences, move_preferences
from bot.hosting.rematches import REMATCHES
from bot.hosting.score import SCORES
from bot.hosting.setups import Setups, load_setups, save_setups
from bot.hosting.talk import AFTER_GAMES, MUTES
from bot.hosting.waiting import WAITING_LISTS
from bot.store.database import Transaction

PERSONAL_RECORDS: tuple[PersonalRecords[Any], ...] = (SCORES, REMATCHES, WAITING_LISTS, MUTES, AFTER_GAMES)


def erase_settings(tx: Transaction, chat_id: int) -> None:
    forget_preferences(tx, chat_id)
    save_setups(tx, chat_id, Setups())


def move_group(tx: Transaction, old_id: int, new_id: int, now: float) -> None:
    move_preferences(tx, old_id, new_id)
    if (setups := load_setups(tx, old_id)).named:
        save_setups(tx, new_id, setups)
        save_setups(tx, old_id, Setups())
    for records in PERSONAL_RECORDS:
        records.move(tx, old_id, new_id, now)
