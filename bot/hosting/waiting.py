"""Who has asked to be called when a group's next lobby opens."""

from typing import NamedTuple

import msgspec

from bot.hosting.personal_records import KEPT_SECONDS, PersonalRecord, PersonalRecords
from bot.store.database import Transaction

MAX_WAITING = 100


class Waiter(NamedTuple):
    language: str
    until: float


class WaitingList(PersonalRecord, kw_only=True):
    people: dict[int, Waiter] = msgspec.field(default_factory=dict)


WAITING_LISTS = PersonalRecords("next game", WaitingList)


def start_waiting(tx: Transaction, group_id: int, user_id: int, language: str, now: float) -> bool:
    """False if the list is full."""
    until = now + KEPT_SECONDS
    people = _waiting(tx, group_id, now) | {user_id: Waiter(language, until)}
    if has_room := len(people) <= MAX_WAITING:
        WAITING_LISTS.save(tx, group_id, WaitingList(people=people, group_id=group_id, expires_at=until), now)
    return has_room


def take_waiting(tx: Transaction, group_id: int, now: float) -> dict[int, str]:
    """Empties the list, and gives each one's language."""
    if people := _waiting(tx, group_id, now):
        WAITING_LISTS.save(tx, group_id, None, now)
    return {user_id: waiter.language for user_id, waiter in people.items()}


def _waiting(tx: Transaction, group_id: int, now: float) -> dict[int, Waiter]:
    saved = WAITING_LISTS.load(tx, group_id, now) or WaitingList()
    return {user_id: waiter for user_id, waiter in saved.people.items() if waiter.until > now}
