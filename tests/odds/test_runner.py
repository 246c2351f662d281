"""The runner with real worker processes."""

import asyncio
import dataclasses
import json
import os
import signal
import sys
from pathlib import Path

import pytest

from bot.dice import Code, NotationError
from bot.odds.runner import OddsRefusedError, OddsRunner, Refusal

DEAR = "100d20kh50"
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks at the worker through /proc")


@pytest.fixture
async def make_runner():
    runners = []

    def make(**limits):
        runners.append(OddsRunner(**limits))
        return runners[-1]

    yield make
    for runner in runners:
        await runner.close()


async def begun(runner, text, user):
    task = asyncio.create_task(runner.ask(text, user))
    await asyncio.sleep(0)
    return task


async def refusal(asking):
    with pytest.raises(OddsRefusedError) as caught:
        await asking
    return caught.value.refusal


async def mean(runner, text, user="ann"):
    return (await runner.ask(text, user)).summary.mean


def about(pid, name):
    return Path(f"/proc/{pid}/{name}").read_text()


async def test_one_worker_starts_when_needed_and_answers_in_plain_data(make_runner):
    runner = make_runner()
    assert runner.pids == []
    summary, png = await runner.ask("d20+7 vs 15", "ann")
    assert png is None
    assert json.loads(json.dumps(dataclasses.asdict(summary)))["verdicts"][1] == [["success", 4, ""], 0.5]
    assert (await runner.ask("2d6", "ann", picture=True)).png.startswith(b"\x89PNG")
    with pytest.raises(NotationError) as caught:
        await runner.ask("4d6d1", "ann")
    assert "4d6dl1" in caught.value.cures
    with pytest.raises(NotationError) as caught:
        await runner.ask("101d6", "ann")
    assert (caught.value.code, caught.value.limit) == (Code.TOO_MANY_DICE, 100)
    assert len(runner.pids) == 1


async def test_a_user_asks_one_thing_at_a_time_and_the_queue_is_bounded(make_runner):
    runner = make_runner(workers=1, waiting=1)
    first, second = await begun(runner, "d6", "ann"), await begun(runner, "d8", "bo")
    assert await refusal(runner.ask("d4", "ann")) is Refusal.ALREADY_ASKED
    assert await refusal(runner.ask("d4", "cy")) is Refusal.BUSY
    assert [(await task).summary.mean for task in (first, second)] == [3.5, 4.5]
    assert await mean(runner, "d4", "cy") == 2.5


async def test_a_stuck_query_delays_no_one_and_its_dead_worker_is_replaced(make_runner):
    runner = make_runner()
    await mean(runner, "d6")
    [pid] = runner.pids
    os.kill(pid, signal.SIGSTOP)
    stuck = await begun(runner, "d6", "ann")
    assert await mean(runner, "d8", "bo") == 4.5
    assert not stuck.done()
    os.kill(pid, signal.SIGKILL)
    assert await refusal(stuck) is Refusal.FAILED
    assert await mean(runner, "d4") == 2.5
    assert pid not in runner.pids


async def test_a_query_past_the_time_limit_ends_its_worker(make_runner):
    runner = make_runner(seconds=0.05)
    assert await refusal(runner.ask(DEAR, "ann")) is Refusal.FAILED
    assert runner.pids == []


async def test_a_cancelled_query_does_not_leave_its_answer_to_the_next(make_runner):
    runner = make_runner(workers=1)
    await mean(runner, "d6")
    abandoned = await begun(runner, "d100", "ann")
    abandoned.cancel()
    assert await mean(runner, "d4", "bo") == 2.5


async def test_closing_ends_the_workers_and_refuses_the_rest(make_runner):
    runner = make_runner(workers=1)
    await mean(runner, "d6")
    [pid] = runner.pids
    in_hand, queued = await begun(runner, DEAR, "ann"), await begun(runner, "d6", "bo")
    await runner.close()
    assert [await refusal(in_hand), await refusal(queued)] == [Refusal.FAILED, Refusal.BUSY]
    assert runner.pids == []
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@needs_proc
async def test_a_worker_is_limited_silent_and_holds_no_secrets(make_runner, monkeypatch, capfd):
    monkeypatch.setenv("BOT_TOKEN", "1:marker")
    runner = make_runner()
    await runner.ask("4d6kh3", "ann", picture=True)
    [pid] = runner.pids
    assert "marker" not in about(pid, "environ")
    [memory] = [line for line in about(pid, "limits").splitlines() if "address space" in line]
    assert str(512 * 2**20) in memory
    # aiogram cannot load without this compiled library.
    assert "pydantic_core" not in about(pid, "maps")
    assert capfd.readouterr() == ("", "")


@needs_proc
async def test_workers_die_with_a_bot_that_is_killed():
    script = """
import asyncio
from bot.odds.runner import OddsRunner
async def main():
    runner = OddsRunner()
    await runner.ask("d6", "ann")
    print(*runner.pids, flush=True)
    await runner.ask("100d20kh50", "ann")
    await asyncio.Event().wait()
asyncio.run(main())
"""
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=asyncio.subprocess.PIPE)
    worker = os.pidfd_open(int(await bot.stdout.readline()))
    bot.kill()
    await bot.communicate()
    ended, loop = asyncio.Event(), asyncio.get_running_loop()
    loop.add_reader(worker, ended.set)
    try:
        assert await asyncio.wait_for(ended.wait(), 30)
    finally:
        loop.remove_reader(worker)
        os.close(worker)
