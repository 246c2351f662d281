"""What two workers must agree on: Telegram's limits, whose alarm it is, and whether there was an outage."""

import asyncio

import pytest

from bot.hosting.room import by_chat
from bot.mafia import FORMAT_VERSION
from tests.support.players import Party


@pytest.fixture
async def stage(bare_stage, postgres_url, logs):
    await bare_stage.start_workers(postgres_url, send_rate=30)
    yield bare_stage
    assert [event for event in logs if event["log_level"] == "error"] == []


def refusals(world):
    return sum(call.status == 429 for call in world.calls)


async def test_together_they_keep_to_a_groups_minute(stage):
    people = [stage.world.person(f"Roller {number}") for number in range(28)]
    group = stage.world.group("Dice", people)
    stage.world.flood.enabled = True
    for person in people:
        person.say("/roll d6", group)
    await stage.wait(100, step=1)
    assert len(people[0].received(group)) == 28
    assert (len(stage.balancer.requests), refusals(stage.world)) == (2, 0)


async def test_together_they_keep_to_the_tokens_second(stage):
    people = [stage.world.person(f"Roller {number}") for number in range(70)]
    stage.world.flood.enabled = True
    for person in people:
        person.say("/roll d6")
    await stage.wait(4, step=0.25)
    assert all(len(person.received()) == 1 for person in people)
    assert (len(stage.balancer.requests), refusals(stage.world)) == (2, 0)


async def test_a_worker_that_joins_others_extends_no_deadline_and_the_first_one_back_does(stage):
    party = await Party.playing(stage, 5)
    await stage.wait(170, step=10)
    deadline = (await stage.bot.runner.look(by_chat(party.group.id))).game.phase.deadline

    async def night_ends():
        await stage.wait(1)
        return (await stage.bot.runner.look(by_chat(party.group.id))).game.phase.deadline

    await stage.start()
    assert await night_ends() == deadline
    await stage.restart()
    assert await night_ends() > deadline + 30


async def test_each_due_room_goes_to_one_worker_and_comes_back_if_that_one_dies(stage):
    await Party.playing(stage, 5)
    later = stage.clock.now() + 1000

    def claim(now):
        return stage.bot.runner.database.transact(
            lambda tx: tx.rooms.claim_due(now, FORMAT_VERSION, 16, until=now + 5)
        )

    assert sorted(map(len, await asyncio.gather(claim(later), claim(later), claim(later)))) == [0, 0, 1]
    assert len(await claim(later + 5)) == 1
