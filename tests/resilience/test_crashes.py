"""A webhook worker on PostgreSQL dies at seeded points. The simulation covers polling on SQLite."""

import asyncio
import random
from collections import Counter
from functools import partial
from types import SimpleNamespace

import pytest
from aiogram.methods import GetChatMember, SendChatAction

from bot.hosting.runner import GRACE
from bot.telegram.failures import CallError, Failure
from tests.support.rows import rows_about_games, updates_in_hand
from tests.support.script import (
    PHASE_SECONDS,
    STEPS,
    Deadline,
    ScriptedGame,
    confirmed_presses,
    make_telegram_unreliable,
    replay,
)
from tests.support.stage import Stage

POINTS = {"before a transaction", "inside a transaction", "after a transaction", "with a send in flight"}
LOOK_UPS = GetChatMember | SendChatAction


class _RollBack(Exception):
    pass


class MortalStage(Stage):
    """A dead bot reaches neither its database nor Telegram, so stopping it finishes nothing."""

    def __init__(self, data_dir, chance):
        super().__init__(data_dir)
        self.deaths = Counter()
        self.dead = False
        self._chance = chance
        self._paused_faults = None
        self._fatal_point, self._passes_left = None, 0

    def doom(self):
        self._fatal_point = min(sorted(POINTS), key=self.deaths.__getitem__)
        self._passes_left = self._chance.randint(1, 12)

    async def revive(self):
        while self.dead:
            await self.bot.services.api.unawaited.cancel()
            await self.bot.services.replies.tasks.cancel()
            await self.stop()
            self.dead = False
            # A start that met a fault would wait for the clock, which nobody moves meanwhile.
            self.world.faults.hook, self._paused_faults = None, self.world.faults.hook
            await self.start()

    def _dies(self, point):
        if point == self._fatal_point:
            self._passes_left -= 1
            if self._passes_left == 0:
                self.dead = True
                self.deaths[point] += 1
        return self.dead

    def _watch(self, bot):
        database, api = bot.runner.database, bot.services.api
        transact, dispatch, call = database.transact, database.dispatch, api.call

        async def mortal(run, work):
            def mortal_work(tx):
                outcome = work(tx)
                if self._dies("inside a transaction"):
                    raise _RollBack
                return outcome

            try:
                if not self._dies("before a transaction"):
                    outcome = await run(mortal_work)
                    if not self._dies("after a transaction"):
                        return outcome
            except _RollBack:
                pass
            raise asyncio.CancelledError

        async def mortal_call(method, *patience):
            if not self.dead:
                result = await call(method, *patience)
                if not self._dies("with a send in flight" if hasattr(method, "chat_id") else "elsewhere"):
                    return result
            # A handler that was told of a failed look-up would go on, and its update would be confirmed.
            raise asyncio.CancelledError if isinstance(method, LOOK_UPS) else CallError(Failure.REJECTED)

        async def pause(seconds):
            self.clock.advance(seconds)

        # A webhook's request stays open while its look-up pauses, so nothing else moves the clock.
        api._clock = SimpleNamespace(sleep=pause)
        database.transact, database.dispatch = partial(mortal, transact), partial(mortal, dispatch)
        api.call = mortal_call
        self.world.faults.hook = self._paused_faults
        super()._watch(bot)


async def play(stage, games, chance, database):
    async def let_time_pass(seconds):
        await stage.wait(seconds)
        await stage.revive()

    for step in STEPS:
        stage.doom()
        if isinstance(step, Deadline):
            await let_time_pass(PHASE_SECONDS)
        waiting = games
        for _ in range(30):
            waiting = [game for game in waiting if not step(game)]
            await let_time_pass(0)
            if not waiting and not updates_in_hand(stage.world, database):
                break
            await let_time_pass(GRACE / 4 if isinstance(step, Deadline) else 2)
        else:
            pytest.fail(f"stuck at step {STEPS.index(step)}")
        for press in confirmed_presses(stage.world, 24)[chance.randrange(3) :: 3]:
            stage.world.updates.repeat(press)


async def test_games_end_as_they_would_undisturbed(tmp_path, postgres_url, logs):
    chance = random.Random(2)
    async with MortalStage(tmp_path / "troubled", chance) as troubled:
        await troubled.start_workers(postgres_url, 1)
        make_telegram_unreliable(troubled.world, chance, 0.03)
        played = [ScriptedGame(troubled.world, number) for number in range(2)]
        await play(troubled, played, chance, postgres_url)
        troubled.world.faults.clear()
        await troubled.wait(60)
        await troubled.revive()
        assert rows_about_games(postgres_url) == {}
    async with Stage(tmp_path / "calm") as calm:
        await calm.start()
        replayed = await replay(calm, played)

    assert [game.record() for game in played] == [game.record() for game in replayed]
    assert ["Town wins" in game.transcript for game in played] == [True, False]
    assert all(game.transcript.count("1d2 = ") >= 2 for game in played)
    assert set(troubled.deaths) == POINTS
    assert {call.status for call in troubled.world.calls} >= {429, 502}
    assert [event for event in logs if event["log_level"] == "error"] == []
