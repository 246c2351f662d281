"""The options that a group's admins have set, kept until the bot is removed."""

import structlog

from bot.mafia.options import OptionValue
from bot.store.database import Transaction
from bot.store.errors import DamagedRowError

log = structlog.get_logger()

LANG = "LANG"
_RECORD = "options"


def load_preferences(tx: Transaction, chat_id: int) -> dict[str, OptionValue]:
    """Damaged ones count as none, until an admin saves others."""
    try:
        return tx.records.get(_RECORD, chat_id) or {}
    except DamagedRowError as error:
        log.error("options damaged", error=error)
        return {}


def load_language(tx: Transaction, chat_id: int) -> str | None:
    saved = load_preferences(tx, chat_id)
    return str(saved[LANG]) if LANG in saved else None


def save_preference(tx: Transaction, chat_id: int, name: str, value: OptionValue) -> None:
    tx.records.put(_RECORD, chat_id, value={**load_preferences(tx, chat_id), name: value})


def forget_preferences(tx: Transaction, chat_id: int) -> None:
    tx.records.delete(_RECORD, chat_id)


def move_preferences(tx: Transaction, old_id: int, new_id: int) -> None:
    if preferences := load_preferences(tx, old_id):
        tx.records.put(_RECORD, new_id, value=preferences)
        forget_preferences(tx, old_id)
