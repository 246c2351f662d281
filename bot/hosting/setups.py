"""The set-ups that a group's admins have saved by name, and what the group's new lobbies start from."""

import msgspec

from bot.hosting.preferences import (
    CHAT_OPTIONS,
    Preferences,
    load_preferences,
    reset_preferences,
    save_preference,
)
from bot.mafia import OptionValue
from bot.store.database import Transaction
from bot.store.errors import DamagedRowError

MAX_SETUPS = 5
_RECORD = "setups"


class Setups(msgspec.Struct):
    named: dict[str, Preferences] = {}
    default: str | None = None


def load_setups(tx: Transaction, chat_id: int) -> Setups:
    """Locks them until the transaction ends. Damaged ones count as none."""
    tx.records.lock(_RECORD, chat_id)
    try:
        return msgspec.convert(tx.records.get(_RECORD, chat_id) or {}, Setups)
    except (DamagedRowError, msgspec.ValidationError):
        return Setups()


def save_setups(tx: Transaction, chat_id: int, setups: Setups) -> None:
    if setups.named:
        tx.records.put(_RECORD, chat_id, value=msgspec.to_builtins(setups))
    else:
        tx.records.delete(_RECORD, chat_id)


def group_default(tx: Transaction, chat_id: int) -> Preferences:
    saved, setups = load_preferences(tx, chat_id), load_setups(tx, chat_id)
    return setups.named[setups.default].instead_of(saved) if setups.default else Preferences(saved)


def save_group_option(tx: Transaction, chat_id: int, name: str, value: OptionValue) -> None:
    """Changes what `group_default` gives, and so the default set-up if there is one."""
    setups = load_setups(tx, chat_id)
    if setups.default and name not in CHAT_OPTIONS:
        setups.named[setups.default] = setups.named[setups.default].with_option(name, value)
        save_setups(tx, chat_id, setups)
    else:
        save_preference(tx, chat_id, name, value)


def reset_group_options(tx: Transaction, chat_id: int) -> None:
    """A default set-up stays saved, and is no longer the default."""
    save_setups(tx, chat_id, Setups(load_setups(tx, chat_id).named))
    reset_preferences(tx, chat_id)
