import pytest
from sqlalchemy import text

from bot.settings import Settings
from bot.store.errors import DatabaseAwayError
from bot.store.opening import open_database
from tests.support.postgres import database_settings
from tests.support.rows import connection_to

CHAT = b"chat"


@pytest.fixture
def workers(postgres_url):
    settings = Settings.model_construct(**database_settings(postgres_url))
    with open_database(settings) as first, open_database(settings) as second:
        yield first, second


async def claim(worker):
    return await worker.dispatch(lambda dispatch: dispatch.claim(CHAT))


async def test_a_chat_is_one_workers_until_it_is_released_once(workers):
    first, second = workers
    assert [await claim(worker) for worker in (first, first, second)] == [True, True, False]
    await first.dispatch(lambda dispatch: dispatch.release(CHAT))
    assert [await claim(worker) for worker in (second, first)] == [True, False]


async def test_a_claim_ends_with_its_worker(workers, postgres_url):
    first, second = workers
    assert await claim(first)
    first.close()
    with connection_to(postgres_url) as connection:  # waits for the server to see the session end
        connection.execute(text("SELECT pg_advisory_xact_lock(:n)"), {"n": int.from_bytes(CHAT)})
    assert await claim(second)


async def test_a_worker_whose_connection_broke_has_to_claim_anew(workers, postgres_url):
    first, second = workers
    assert await claim(first)
    with connection_to(postgres_url) as connection:
        connection.execute(
            text(
                "SELECT pg_terminate_backend(pid, 30000) FROM pg_locks JOIN pg_database ON oid = database "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
        )
    assert await claim(second)
    with pytest.raises(DatabaseAwayError):
        await first.dispatch(lambda dispatch: dispatch.outbox.count())
    assert not await claim(first)
