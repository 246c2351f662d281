"""No phase runs out while its players cannot answer."""

import pytest

from bot.clock import Clock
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
    for method in ("sendMessage", "sendPhoto"):
        stage.world.faults.add(BadGateway(), method, chat_id=chat.id, times=None)
    await party.say(party.host, "/start")
    await stage.wait(600, step=30)
    stage.world.faults.clear()
    await stage.wait(30)
    assert "\nNight 1" in party.people[1].last().text
    await assert_night_lasts_a_minute_more(stage, party)


@pytest.mark.parametrize("seconds", [3600, 3 * 24 * 3600])
async def test_a_clock_set_back_silences_nothing_and_lengthens_no_phase(stage, seconds):
    await stage.restart(send_rate=30)
    party = await Party.in_group(stage, 5)
    await stage.wait(60, step=5)
    await party.say(party.host, "/start")
    for _ in range(3):
        party.people[1].say("/roll d6")
    await stage.wait(5, step=1)
    stage.clock.set_by(-seconds)
    await stage.wait(5, step=1)
    assert "d6" in await party.whisper(party.people[1], "/roll d6")
    await stage.wait(160, step=10)
    assert "Day 1" not in party.transcript
    await stage.wait(25, step=5)
    assert party.board.text.startswith("Day 1")


async def test_a_move_made_before_a_step_back_is_noticed_lengthens_no_phase_and_forfeits_no_grace(stage):
    party = await Party.playing(stage, 5)
    await stage.restart()
    stage.clock.set_by(-3600)
    await party.whisper(party.citizens[0], "/sleep")
    await stage.wait(170, step=10)
    await stage.restart()
    await assert_night_lasts_a_minute_more(stage, party)


async def test_a_clock_set_back_while_the_bot_was_down_lengthens_no_phase(stage):
    party = await Party.playing(stage, 5)
    await stage.stop()
    stage.clock.set_by(-3600)
    await stage.start()
    await stage.wait(185, step=5)
    assert party.board.text.startswith("Day 1")


async def test_a_clock_set_forward_closes_no_game_and_no_lobby(stage):
    party, waiting = await Party.playing(stage, 5), await Party.in_group(stage, 2)
    stage.clock.set_by(3 * 24 * 3600)
    await stage.wait(1)
    await assert_night_lasts_a_minute_more(stage, party)
    assert "Join" in waiting.board.labels


async def test_after_a_pause_the_moves_that_waited_count(stage):
    party = await Party.playing(stage, 5)
    await stage.wait(150)
    victim = party.citizens[0]
    stage.clock.pause(60)
    await stage.settle()
    party.tap(party.mafia[0], "kill", victim)
    await assert_night_lasts_a_minute_more(stage, party)
    assert f"{victim.name} was killed" in party.transcript


async def test_the_last_call_does_not_start_a_day_whose_board_is_unsent(stage):
    party = await Party.playing(stage, 5)
    stage.world.faults.add(BadGateway(), "sendMessage", chat_id=party.group.id, times=None)
    await party.night()
    await stage.wait(600, step=30)
    stage.world.faults.clear()
    await stage.wait(40, step=10)
    assert party.board.text.startswith("Day 1")


async def test_the_real_clock_measures_how_far_it_was_set(monkeypatch):
    monkeypatch.setattr(Clock, "now", lambda _self, readings=iter([100, 40]): next(readings))  # noqa: B008
    assert await Clock().drift_over(0) == -60
