import asyncio

import pytest
from sqlalchemy import inspect, text

from bot.store.errors import DamagedRowError
from bot.store.outbox import NewMessage
from bot.store.rooms import LookupTakenError, SavedRoom
from bot.store.schema import METADATA
from tests.support.rows import all_rows, connection_to, rows_about_games

ROOM, OTHER = b"room", b"other"
CHAT = -1001234567890


async def save(database, key, content=b"{}", *, due_at=None, format=1):
    await database.transact(lambda tx: tx.rooms.save(SavedRoom(key, format, content), due_at))


async def queue(database, *messages, now=0):
    (chat,) = await database.transact(lambda tx: tx.outbox.add(ROOM, messages, now))
    return chat


async def waiting(database, chat):
    return await database.transact(lambda tx: tx.outbox.waiting(chat, 100))


async def contents(database, chat):
    return [message.content for message in await waiting(database, chat)]


async def finish(database, message, message_id):
    await database.dispatch(lambda dispatch: dispatch.outbox.finish(message, message_id))


async def test_a_failed_transaction_leaves_nothing(database, place):
    def work(tx):
        tx.rooms.save(SavedRoom(ROOM, 1, b"{}"), None)
        tx.rooms.note_update(ROOM, 1)
        tx.outbox.add(ROOM, [NewMessage(CHAT, b"news")], 0)
        raise LookupError

    with pytest.raises(LookupError):
        await database.transact(work)
    assert rows_about_games(place) == {}


async def test_the_lock_on_a_room_loses_no_change(database):
    def count(tx):
        number = int(tx.rooms.load(ROOM, lock=True).content)
        tx.rooms.save(SavedRoom(ROOM, 1, b"%d" % (number + 1)), None)

    await save(database, ROOM, b"0")
    await asyncio.gather(*(database.transact(count) for _ in range(40)))
    assert (await database.transact(lambda tx: tx.rooms.load(ROOM, lock=False))).content == b"40"


async def test_a_lookup_leads_to_one_room_until_that_is_deleted(database):
    lookup = ("chat", CHAT)
    await database.transact(lambda tx: tx.rooms.add_lookups(ROOM, [lookup]))
    with pytest.raises(LookupTakenError):
        await database.transact(lambda tx: tx.rooms.add_lookups(OTHER, [lookup]))
    assert await database.transact(lambda tx: tx.rooms.find(lookup)) == ROOM
    await database.transact(lambda tx: tx.rooms.delete(ROOM))
    assert await database.transact(lambda tx: tx.rooms.find(lookup)) is None


async def test_an_update_counts_once_in_all_rooms(database):
    notes = [(ROOM, 7), (ROOM, 7), (OTHER, 7), (OTHER, 8)]
    counted = await database.transact(lambda tx: [tx.rooms.note_update(*note) for note in notes])
    assert counted == [True, False, False, True]


async def test_due_rooms_come_earliest_first_and_newer_formats_are_passed_over(database):
    for key, due_at in {b"late": 20, b"early": 10, b"future": 31, b"never": None}.items():
        await save(database, key, due_at=due_at)
    await save(database, b"newer", due_at=5, format=2)
    assert await database.transact(lambda tx: tx.rooms.claim_due(30, 1, 10, 35)) == [b"early", b"late"]


async def test_messages_keep_their_order_and_talk_waits_behind_the_game(database):
    await queue(database, NewMessage(CHAT, b"talk", background=True), NewMessage(CHAT, b"first"))
    chat = await queue(database, NewMessage(CHAT, b"second"), NewMessage(CHAT, b"third"))
    assert await contents(database, chat) == [b"first", b"second", b"third", b"talk"]


async def test_a_slot_collapses_its_edits_and_remembers_its_message(database, place):
    chat = await queue(database, NewMessage(CHAT, b"1", "board"), NewMessage(CHAT, b"2", "board"))
    (board,) = await waiting(database, chat)
    assert (board.content, board.message_id) == (b"2", None)
    await finish(database, board, 55)
    assert await waiting(database, chat) == []

    await queue(database, NewMessage(CHAT, b"3", "board"), now=90)
    await database.transact(lambda tx: tx.outbox.retire(ROOM, ["board"]))
    (edit,) = await waiting(database, chat)
    assert (edit.content, edit.message_id, edit.final, edit.queued_at) == (b"3", 55, True, 90)
    await finish(database, edit, 55)
    assert rows_about_games(place) == {}


async def test_a_change_to_a_message_in_flight_waits_behind_the_others(database):
    chat = await queue(database, NewMessage(CHAT, b"1", "board", prompt=True), NewMessage(CHAT, b"news"))
    in_flight, _ = await waiting(database, chat)
    await queue(database, NewMessage(CHAT, b"2", "board", prompt=True))
    assert await database.transact(lambda tx: tx.outbox.has_unsent_prompt(ROOM))
    await finish(database, in_flight, 55)
    assert await contents(database, chat) == [b"news", b"2"]
    assert not await database.transact(lambda tx: tx.outbox.has_unsent_prompt(ROOM))


@pytest.mark.parametrize("closing_edits", [[], [b"closed"]])
async def test_a_slot_that_is_retired_in_flight_says_its_last_and_leaves_no_row(
    database, place, closing_edits
):
    chat = await queue(database, NewMessage(CHAT, b"1", "board"))
    (in_flight,) = await waiting(database, chat)
    for closing_text in closing_edits:
        await queue(database, NewMessage(CHAT, closing_text, "board"))
    await database.transact(lambda tx: tx.outbox.retire(ROOM, ["board"]))
    await finish(database, in_flight, 55)
    edits = await waiting(database, chat)
    assert [(edit.content, edit.message_id) for edit in edits] == [
        (closing_text, 55) for closing_text in closing_edits
    ]
    for edit in edits:
        await finish(database, edit, 55)
    assert rows_about_games(place) == {}


async def test_a_chats_queue_is_withdrawn_once_however_many_ask(database):
    chat = await queue(database, NewMessage(CHAT, b"first"), NewMessage(CHAT, b"second"))
    taken = await asyncio.gather(*(database.transact(lambda tx: tx.outbox.withdraw(chat)) for _ in range(4)))
    assert [message.content for messages in taken for message in messages] == [b"first", b"second"]


async def test_nothing_is_readable_and_nothing_can_be_moved_to_another_row(database, place):
    await save(database, ROOM, b"marker")
    await queue(database, NewMessage(CHAT, b"marker", "marker"))
    await database.transact(lambda tx: tx.records.put("options", CHAT, value="marker"))
    assert await database.transact(lambda tx: tx.records.get("options", CHAT)) == "marker"
    stored = repr(all_rows(place))
    assert "marker" not in stored
    assert str(-CHAT) not in stored

    with connection_to(place) as connection:
        connection.execute(text("UPDATE rooms SET id = :other"), {"other": OTHER})
    with pytest.raises(DamagedRowError):
        await database.transact(lambda tx: tx.rooms.load(OTHER, lock=False))


def test_queries_know_the_columns_that_the_migrations_make(database, place):
    with connection_to(place) as connection:
        made = inspect(connection)
        columns = {
            name: {column["name"] for column in made.get_columns(name)} for name in made.get_table_names()
        }
    del columns["alembic_version"]
    assert columns == {name: set(table.c.keys()) for name, table in METADATA.tables.items()}


async def test_a_screen_that_is_retired_before_it_ever_showed_is_dropped(database):
    chat = await queue(database, *(NewMessage(CHAT, name.encode(), name) for name in ("in flight", "second")))
    await database.transact(lambda tx: tx.outbox.retire(ROOM, ["in flight", "second"]))
    assert await contents(database, chat) == [b"in flight"]
