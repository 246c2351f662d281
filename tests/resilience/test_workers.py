"""Sharing a database, and doing without it for a while."""

import pytest
from aiohttp import ClientSession
from sqlalchemy import text

from bot.sandbox import Hang
from bot.store.errors import DatabaseAwayError
from tests.support.players import Party
from tests.support.postgres import database_settings
from tests.support.rows import all_rows, connection_to, rows_about_games

_FULL_DISK = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON outbox FOR EACH ROW EXECUTE FUNCTION full_disk();
CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON records FOR EACH ROW EXECUTE FUNCTION full_disk();
"""


async def test_two_workers_share_a_game_and_say_everything_once(bare_stage, postgres_url, logs):
    stage = bare_stage
    await stage.start_workers(postgres_url)
    party = await Party.in_group(stage, 6)
    await stage.wait(2)
    await party.say(party.host, "/start")
    await stage.wait(2)
    hang = Hang()
    stage.world.faults.add(hang, "sendPhoto", chat_id=party.group.id)
    await stage.wait(180)
    await stage.wait(4, step=2)
    hang.release()
    await stage.wait(2)
    assert party.transcript.count("Nobody died in the night") == 1
    for person in party.people:
        await party.say(person, "/punish *" if person in party.mafia else f"/punish {party.mafia[0].name}")
    await stage.wait(2)
    assert party.transcript.count("Town wins") == 1
    assert len(stage.balancer.requests) == 2
    assert rows_about_games(postgres_url) == {}
    assert [event for event in logs if event["log_level"] == "error"] == []


async def test_a_game_outlasts_its_database_going_away(bare_stage, postgres, postgres_url, logs):
    stage = bare_stage
    await stage.start(**database_settings(postgres_url))
    party = await Party.playing(stage, 5)
    await stage.wait(150)
    victim, outsider = party.citizens[0], stage.world.person("Outsider")
    async with ClientSession(stage.url) as session:
        postgres.stop()
        try:
            party.tap(party.mafia[0], "kill", victim)
            outsider.say("/roll d6")
            await stage.wait(60, step=15)
            assert len(outsider.received()) == 1
            health = await session.get("/health")
            assert (health.status, (await health.json())["database"]) == (503, "failing")
            assert "dicedon_games NaN" in await (await session.get("/metrics")).text()
        finally:
            postgres.start()
        await stage.wait(60, step=15)
        assert (await session.get("/health")).status == 200
    assert "Day 1" not in party.transcript
    await stage.wait(45, step=15)
    assert party.transcript.count(f"{victim.name} was killed") == 1
    assert len(outsider.received()) == 1


def refuse_writes(url, how, refusing):
    if how == "read-only":
        change = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = {refusing}"
    else:
        change = _FULL_DISK if refusing else "DROP FUNCTION full_disk CASCADE"
    with connection_to(url) as connection:
        connection.execute(text("SET TRANSACTION READ WRITE"))
        connection.execute(text(change))
    with connection_to(url) as connection:
        others = "pid <> pg_backend_pid() AND datname = current_database()"
        connection.execute(
            text(f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE {others}")
        )


@pytest.mark.parametrize(("how", "workers"), [("read-only", 2), ("full disk", 1)])
async def test_a_database_that_refuses_writes_repeats_no_message_and_fails_health(
    bare_stage, postgres_url, logs, how, workers
):
    stage, hang = bare_stage, Hang()
    await stage.start_workers(postgres_url, workers)
    party = await Party.playing(stage, 5)
    await stage.wait(2)
    stage.world.faults.add(hang, "sendPhoto", chat_id=party.group.id)
    await party.kill(party.citizens[0])
    refuse_writes(postgres_url, how, True)
    hang.release()
    await stage.wait(60, step=2)
    assert party.transcript.count("was killed") == 1
    async with ClientSession(stage.url) as session:
        health = await session.get("/health")
        assert (health.status, (await health.json())["database"]) == (503, "failing")
        refuse_writes(postgres_url, how, False)
        await stage.wait(10, step=2)
        assert (await session.get("/health")).status == 200
    assert party.transcript.count("was killed") <= workers
    assert sum(message.text.startswith("Day 1") for message in party.host.received(party.group)) == 1


async def test_an_update_that_waits_for_the_database_is_not_confirmed_at_shutdown(bare_stage, logs):
    stage = bare_stage
    bot = await stage.start()
    ann, bob = stage.world.person("Ann"), stage.world.person("Bob")
    group = stage.world.group("Friends", [ann])

    async def away(_work):
        raise DatabaseAwayError

    bot.runner.database.transact = away
    ann.say("/mafia", group)
    await stage.say(bob, "/roll d6")
    await stage.wait(0.5)
    await stage.restart()
    assert "Join" in ann.last(group).labels


async def test_a_worker_leaves_a_newer_workers_game_and_its_updates_alone(bare_stage, logs):
    stage = bare_stage
    await stage.start(webhook=True)
    party = await Party.playing(stage, 4)
    with connection_to(stage.data_dir) as connection:
        connection.execute(text("UPDATE rooms SET format = format + 1"))
    before = all_rows(stage.data_dir)["rooms"]
    await party.say(party.host, "/leave")
    await stage.wait(200)
    assert all_rows(stage.data_dir)["rooms"] == before
    assert stage.world.updates.pending == 1
