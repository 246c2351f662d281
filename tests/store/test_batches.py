import asyncio

import pytest
from sqlalchemy import text

from bot.store.errors import StoreError


def _transaction_of(tx):
    return tx


def _raise(_tx):
    raise LookupError


async def test_work_that_arrives_together_shares_a_transaction_of_bounded_size(database):
    used = await asyncio.gather(*(database.briefly(_transaction_of) for _ in range(40)))
    assert [used.count(tx) for tx in dict.fromkeys(used)] == [32, 8]


async def test_each_piece_gets_its_own_answer_or_its_own_error(database):
    await database.transact(lambda tx: tx.records.put("kept", value=7))
    pieces = [lambda tx: tx.records.get("kept"), _raise, lambda tx: tx.records.get("missing")]
    kept, error, missing = await asyncio.gather(*map(database.briefly, pieces), return_exceptions=True)
    assert (kept, type(error), missing) == (7, LookupError, None)


async def test_an_error_of_the_database_fails_the_whole_batch_and_no_later_one(database):
    pieces = [lambda tx: tx.records.put("kept", value=7), lambda tx: tx.records._run(text("SELECT nonsense"))]
    errors = await asyncio.gather(*map(database.briefly, pieces), return_exceptions=True)
    assert all(isinstance(error, StoreError) for error in errors)
    assert await database.briefly(lambda tx: tx.records.get("kept")) is None


async def test_a_caller_who_gives_up_takes_no_other_with_them(database):
    first, second = (asyncio.create_task(database.briefly(lambda _, n=n: n)) for n in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    assert await second == 2
    with pytest.raises(asyncio.CancelledError):
        await first
