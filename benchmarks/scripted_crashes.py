"""Scripted classic games and a fight through real kills, each game then compared with an undisturbed replay.

Each kill comes a random moment after a burst of moves, so that it finds the bot at work.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from difflib import unified_diff

from structlog.testing import capture_logs

from benchmarks.victims import PATIENCE, Deployment
from bot.hosting.runner import GRACE
from tests.simulation.parties import Fight
from tests.support.rows import updates_in_hand
from tests.support.script import PHASE_SECONDS, STEPS, Deadline, ScriptedGame, confirmed_presses, replay
from tests.support.stage import Stage

_REPEATS_A_TURN = 10
_REPLAYED_AT_ONCE = 5
_DEADLINE_PATIENCE = 15

Step = Callable[[ScriptedGame], bool]


async def play_scripted(bot: Deployment, game_count: int, kills: int) -> bool:
    async with bot.running():
        games = [ScriptedGame(bot.world, number) for number in range(game_count)]
        fight = Fight(bot.world, bot.chance)
        await asyncio.gather(_play(bot, games, kills), fight.play())
    bot.counts["messages sent twice"] = sum(game.sent_twice() for game in games)
    async with Stage(bot.folder / "replay") as stage:
        with capture_logs():
            await stage.start()
            replayed = []
            for start in range(0, len(games), _REPLAYED_AT_ONCE):
                replayed += await replay(stage, games[start : start + _REPLAYED_AT_ONCE])
    unlike = [(a, b) for a, b in zip(games, replayed, strict=True) if a.record() != b.record()]
    for game, its_replay in unlike:
        for news, expected in zip(game.record(), its_replay.record(), strict=True):
            for line in unified_diff(expected, news, "replay", f"game {game.number}", n=1, lineterm=""):
                print(line)
    faults = {
        "games unlike their replay": len(unlike),
        "fights that miscounted": int(not fight.counted_every_blow),
    }
    return bot.report(f"{len(games)} scripted games", faults)


async def _play(bot: Deployment, games: list[ScriptedGame], kills: int) -> None:
    for number, step in enumerate(STEPS):
        share = (kills - bot.counts["kills"]) // (len(STEPS) - number)
        if isinstance(step, Deadline):
            # Each restart puts the deadline off, and the phases that have begun can spare only so much.
            await _run_out_the_clock(bot, step, games, min(share, 3))
        else:
            await _take(bot, step, games, share)
        print(f"\rstep {number + 1} of {len(STEPS)}, {bot.counts['kills']} kills", end="", file=sys.stderr)
    print(file=sys.stderr)


async def _take(bot: Deployment, step: Step, games: list[ScriptedGame], kills: int) -> None:
    late, presses = [], confirmed_presses(bot.world, 12 * len(games))
    for turn in range(kills or 1):
        for press in bot.chance.sample(presses, min(len(presses), _REPEATS_A_TURN)):
            bot.world.updates.repeat(press)
            bot.counts["repeated updates"] += 1
        late = [game for game in [*late, *games[turn :: kills or 1]] if not step(game)]
        if kills:
            await bot.kill_soon()
    if not await _completes(bot, step, late, PATIENCE):
        raise SystemExit(f"\nFAILED: a game is stuck at step {STEPS.index(step) + 1}")


async def _run_out_the_clock(bot: Deployment, step: Step, games: list[ScriptedGame], kills: int) -> None:
    bot.clock.jump(PHASE_SECONDS)
    for _ in range(kills):
        await bot.kill_soon(after=0.3)
        bot.clock.jump(GRACE)
    for _ in range(PHASE_SECONDS // GRACE - kills):
        if await _completes(bot, step, games, _DEADLINE_PATIENCE):
            return
        bot.clock.jump(GRACE)
    raise SystemExit("\nFAILED: a deadline never came")


async def _completes(bot: Deployment, step: Step, games: list[ScriptedGame], seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    while (games := [game for game in games if not step(game)]) or updates_in_hand(bot.world, bot.database):
        if time.monotonic() > give_up:
            return False
        await asyncio.sleep(0.1)
    return True
