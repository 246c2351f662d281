"""The options that a group's admins have set, kept until the bot is removed."""

from bot.mafia.options import OptionValue
from bot.store.database import Transaction

_RECORD = "options"


def load_preferences(tx: Transaction, chat_id: int) -> dict[str, OptionValue]:
    return tx.records.get(_RECORD, chat_id) or {}


def save_preference(tx: Transaction, chat_id: int, name: str, value: OptionValue) -> None:
    tx.records.put(_RECORD, chat_id, value={**load_preferences(tx, chat_id), name: value})


def forget_preferences(tx: Transaction, chat_id: int) -> None:
    tx.records.delete(_RECORD, chat_id)


def move_preferences(tx: Transaction, old_id: int, new_id: int) -> None:
    if preferences := load_preferences(tx, old_id):
        tx.records.put(_RECORD, new_id, value=preferences)
        forget_preferences(tx, old_id)
