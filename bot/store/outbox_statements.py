"""The outbox's SQL."""

from functools import cache

from sqlalchemy import (
    Executable,
    bindparam,
    case,
    delete,
    func,
    or_,
    select,
    text,
    update,
)

from bot.store.schema import DialectInsert, outbox

_row, _other = outbox.c, outbox.alias("other").c
_CHAT = bindparam("in_chat", type_=_row.chat.type)
_IN_SLOT = _row.slot == bindparam("in_slot")
_OF_ROOM = _row.room == bindparam("of_room")
_IS_IT = _row.id == bindparam("number")
# Written as the partial index is: SQLite would not use it for `waiting = 1`.
_WAITS, _OTHER_WAITS = text("outbox.waiting"), text("other.waiting")
_CHANGED_SINCE = _row.revision != bindparam("sent_revision")
_LAST_PLACE = (
    select(func.coalesce(func.max(_other.place), 0) + 1)
    .where(_other.chat == _CHAT, _OTHER_WAITS)
    .scalar_subquery()
)
_FIRST_IN_ITS_CHAT = (
    select(_other.id)
    .where(_other.chat == _row.chat, _OTHER_WAITS)
    .order_by(_other.background, _other.place, _other.id)
    .limit(1)
    .scalar_subquery()
)

WAITING = (
    select(outbox)
    .where(_row.chat == _CHAT, _WAITS)
    .order_by(_row.background, _row.place, _row.id)
    .limit(bindparam("most"))
)
CHATS_WAITING = select(_row.chat).where(_WAITS).distinct()
UNSENT = select(_row.id).where(_IN_SLOT, _WAITS, _row.sealed_message_id.is_(None))
UNSENT_PROMPT = select(_row.id).where(_OF_ROOM, _WAITS, _row.prompt).limit(1)
COUNT = select(func.count()).select_from(outbox).where(_WAITS)
COUNT_OF_ROOM = COUNT.where(_OF_ROOM)

FINISH = (
    update(outbox)
    .where(_IS_IT, or_(_row.slot.is_not(None), _CHANGED_SINCE))
    .values(waiting=_CHANGED_SINCE, prompt=False, place=_LAST_PLACE)
    .returning(_row.id)
)
RETIRE = update(outbox).where(_IN_SLOT).values(slot=None, prompt=False)
RETIRE_ALL = update(outbox).where(_OF_ROOM).values(slot=None)

DELETE = delete(outbox).where(_IS_IT)
DELETE_SLOT = delete(outbox).where(_IN_SLOT)
DELETE_RETIRED = delete(outbox).where(_OF_ROOM, _row.slot.is_(None), ~_row.waiting)
# The first in its chat may be in flight, and then has to be closed once its id is known.
DELETE_NEVER_SHOWN = delete(outbox).where(
    _IN_SLOT, _WAITS, _row.sealed_message_id.is_(None), _row.id != _FIRST_IN_ITS_CHAT
)
WITHDRAW = delete(outbox).where(_row.chat == _CHAT).returning(outbox)


@cache
def add(insert: DialectInsert) -> Executable:
    """New content for a slot that still waits keeps the slot's place."""
    new = insert(outbox).values(chat=_CHAT, waiting=True, revision=0, place=_LAST_PLACE)
    kept = {
        name: case((_row.waiting, _row[name]), else_=new.excluded[name]) for name in ("queued_at", "place")
    }
    changes = {"sealed": new.excluded.sealed, "revision": _row.revision + 1, "waiting": True, **kept}
    return new.on_conflict_do_update(index_elements=["slot"], set_=changes)
