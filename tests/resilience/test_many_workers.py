"""What two workers must agree on: Telegram's limits, whose alarm it is, and whether there was an outage."""

import pytest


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
