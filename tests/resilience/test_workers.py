"""Sharing a database, and doing without it for a while."""

from aiohttp import ClientSession
from sqlalchemy import text

from bot.sandbox import Hang
from bot.store.errors import DatabaseAwayError
from tests.support.players import Party
from tests.support.postgres import database_settings
from tests.support.rows import all_rows, connection_to, rows_about_games


async def test_two_workers_share_a_game_and_say_everything_once(bare_stage, postgres_url, logs):
    stage = bare_stage
    await stage.start_workers(postgres_url)
    party = await Party.in_group(stage, 6)
    await stage.wait(2)
    await party.say(party.host, "/start")
    await stage.wait(2)
    hang = Hang()
    stage.world.faults.add(hang, "sendMessage", chat_id=party.group.id)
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
