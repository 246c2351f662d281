"""Kills the bot with SIGKILL while many games run, then compares each with an undisturbed replay.

Meanwhile Telegram answers some calls with 429 or 502, and repeats presses. Each kill comes a random moment
after a burst of moves, so that it finds the bot at work. A fight is tracked beside the games.
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from difflib import unified_diff
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from structlog.testing import capture_logs

from benchmarks.victims import SharedClock, Victim
from bot.hosting.timekeeper import GRACE
from bot.sandbox import World, api_app
from bot.settings import LOOPBACK
from bot.web.serving import listen, local_url, serving
from tests.simulation.parties import Fight
from tests.support.balancer import Balancer
from tests.support.postgres import SECRET_KEY, postgres_server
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

_FAULTY_SHARE = 0.02
_LONGEST_FUSE = 0.3
_REPEATS_A_TURN = 10
_REPLAYED_AT_ONCE = 5
_PATIENCE = 140
_DEADLINE_PATIENCE = 15

Step = Callable[[ScriptedGame], bool]


class Ordeal:
    def __init__(
        self,
        world: World,
        clock: SharedClock,
        victims: list[Victim],
        chance: random.Random,
        database: Path | str,
    ) -> None:
        self._database = database
        self.counts = Counter[str]()
        self._world = world
        self._clock = clock
        self._victims = cycle(victims)
        self._chance = chance

    async def play(self, games: list[ScriptedGame], kills: int) -> None:
        for number, step in enumerate(STEPS):
            share = (kills - self.counts["kills"]) // (len(STEPS) - number)
            if isinstance(step, Deadline):
                # Each restart puts the deadline off, and the phases that have begun can spare only so much.
                await self._run_out_the_clock(step, games, min(share, 3))
            else:
                await self._take(step, games, share)
            print(
                f"\rstep {number + 1} of {len(STEPS)}, {self.counts['kills']} kills", end="", file=sys.stderr
            )
        print(file=sys.stderr)

    async def _take(self, step: Step, games: list[ScriptedGame], kills: int) -> None:
        late, presses = [], confirmed_presses(self._world, 12 * len(games))
        for turn in range(kills or 1):
            for press in self._chance.sample(presses, min(len(presses), _REPEATS_A_TURN)):
                self._world.updates.repeat(press)
                self.counts["repeated updates"] += 1
            late = [game for game in [*late, *games[turn :: kills or 1]] if not step(game)]
            if kills:
                await self._kill_soon()
        if not await self._completes(step, late, _PATIENCE):
            raise SystemExit(f"\nFAILED: a game is stuck at step {STEPS.index(step) + 1}")

    async def _run_out_the_clock(self, step: Step, games: list[ScriptedGame], kills: int) -> None:
        self._clock.jump(PHASE_SECONDS)
        for _ in range(kills):
            await self._kill_soon(after=0.3)
            self._clock.jump(GRACE)
        for _ in range(PHASE_SECONDS // GRACE - kills):
            if await self._completes(step, games, _DEADLINE_PATIENCE):
                return
            self._clock.jump(GRACE)
        raise SystemExit("\nFAILED: a deadline never came")

    async def _completes(self, step: Step, games: list[ScriptedGame], seconds: float) -> bool:
        give_up = time.monotonic() + seconds
        while (games := [game for game in games if not step(game)]) or updates_in_hand(
            self._world, self._database
        ):
            if time.monotonic() > give_up:
                return False
            await asyncio.sleep(0.1)
        return True

    async def _kill_soon(self, after: float = 0) -> None:
        await asyncio.sleep(after + self._chance.uniform(0, _LONGEST_FUSE))
        victim = next(self._victims)
        victim.kill()
        self.counts["kills"] += 1
        self.counts["kills with updates unconfirmed"] += self._world.updates.pending > 0
        await victim.start()


async def disturbed(
    folder: Path, database_url: str | None, arguments: argparse.Namespace
) -> tuple[list[ScriptedGame], Fight, Counter[str]]:
    clock, chance = SharedClock(), random.Random(arguments.seed)
    world = World(clock, flood_limits=False)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(LOOPBACK, 0))
        settings = {"BOT_TOKEN": world.token, "TELEGRAM_API_URL": local_url(listener), "SEND_RATE": "0"}
        settings["DATA_DIR"] = str(folder)
        balancer = Balancer()
        if database_url:
            public_url = await stack.enter_async_context(balancer.serving())
            settings |= {"DATABASE_URL": database_url, "SECRET_KEY": SECRET_KEY, "PUBLIC_URL": public_url}
        await stack.enter_async_context(serving(api_app(world), listener))
        victims = [Victim(folder, clock, settings) for _ in range(2 if database_url else 1)]
        for victim in victims:
            stack.callback(victim.kill)
            balancer.workers.append(victim.url)
            await victim.start()

        ordeal = Ordeal(world, clock, victims, chance, database_url or folder)
        faults = make_telegram_unreliable(world, chance, _FAULTY_SHARE)
        games = [ScriptedGame(world, number) for number in range(arguments.games)]
        fight = Fight(world, chance)
        await asyncio.gather(ordeal.play(games, arguments.kills), fight.play())
        world.faults.clear()
        give_up = time.monotonic() + _PATIENCE
        while time.monotonic() < give_up:
            if not (world.updates.pending or rows_about_games(database_url or folder)):
                break
            await asyncio.sleep(0.5)
    return games, fight, ordeal.counts + faults


async def measure(folder: Path, database_url: str | None, arguments: argparse.Namespace) -> bool:
    started = time.monotonic()
    games, fight, counts = await disturbed(folder, database_url, arguments)
    counts["seconds"] = round(time.monotonic() - started)
    counts["messages sent twice"] = sum(game.sent_twice() for game in games)
    async with Stage(folder / "replay") as stage:
        with capture_logs():
            await stage.start()
            replayed = []
            for start in range(0, len(games), _REPLAYED_AT_ONCE):
                replayed += await replay(stage, games[start : start + _REPLAYED_AT_ONCE])
    events = map(json.loads, (folder / "log").read_text().splitlines())
    unlike = [(a, b) for a, b in zip(games, replayed, strict=True) if a.record() != b.record()]
    for game, its_replay in unlike:
        for news, expected in zip(game.record(), its_replay.record(), strict=True):
            for line in unified_diff(expected, news, "replay", f"game {game.number}", n=1, lineterm=""):
                print(line)
    faults = {
        "games unlike their replay": len(unlike),
        "fights that miscounted": int(not fight.counted_every_blow),
        "rows left": sum(rows_about_games(database_url or folder).values()),
        "errors logged": sum(event["level"] in ("error", "critical") for event in events),
    }
    setting = "two webhook workers on PostgreSQL" if database_url else "one polling process on SQLite"
    print(f"{len(games)} games, {setting}: {'FAILED' if any(faults.values()) else 'all as undisturbed'}")
    for name, count in {**counts, **faults}.items():
        print(f"  {name:<32}{count:>6}")
    return not any(faults.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="for the faults and the moments of the kills")
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="only this one")
    arguments = parser.parse_args()
    passed = []
    for database in [arguments.database] if arguments.database else ["sqlite", "postgres"]:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="dicedon-crashes-")))
            server = stack.enter_context(postgres_server(durable=True)) if database == "postgres" else None
            passed.append(asyncio.run(measure(folder, server and server.new_database(), arguments)))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
