"""No phase runs out while its players cannot answer."""

import pytest

from bot.sandbox import BadGateway
from tests.support.players import Party


async def assert_night_lasts_a_minute_more(stage, party):
    await stage.wait(60, step=10)
    assert "Day 1" not in party.transcript
    await stage.wait(20, step=10)
    assert party.board.text.startswith("Day 1")


@pytest.mark.parametrize("down_for", [170, 3 * 24 * 3600])
async def test_after_a_restart_the_phase_has_a_minute_left(stage, down_for):
    party = await Party.playing(stage, 5)
    await stage.restart(after=down_for)
    await assert_night_lasts_a_minute_more(stage, party)


async def test_a_restart_takes_nothing_from_a_phase_with_time_to_spare_nor_adds_to_it(stage):
    party = await Party.playing(stage, 5)
    await stage.restart(after=30)
    assert "150 seconds are left" in await party.say(party.host, "/timeout")


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_after_an_outage_the_phase_has_a_minute_left(stage, webhook):
    await stage.restart(webhook=webhook)
    party = await Party.playing(stage, 5)
    stage.world.faults.hook = lambda _call: BadGateway()
    stage.world.updates.end_poll()
    await stage.wait(300, step=15)
    stage.world.faults.clear()
    await stage.wait(15)
    await assert_night_lasts_a_minute_more(stage, party)


@pytest.mark.parametrize("unsent", ["board", "private prompt"])
async def test_the_clock_waits_for_an_unsent_prompt(stage, unsent):
    party = await Party.in_group(stage, 5)
    chat = party.group if unsent == "board" else party.people[1].private
    stage.world.faults.add(BadGateway(), "sendMessage", chat_id=chat.id, times=None)
    await party.say(party.host, "/start")
    await stage.wait(600, step=30)
    stage.world.faults.clear()
    await stage.wait(30)
    assert party.people[1].last().text.startswith("Night 1")
    await assert_night_lasts_a_minute_more(stage, party)
