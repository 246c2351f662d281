"""100 game actions, 100 rolls and 200 lines of chat a second, over many live games.

An action's time runs from the press to its answer, which follows the commit; a roll's, from the command to
its reply. The bot has one core; the sandbox, the users and any PostgreSQL server have the rest.
"""

import argparse
import asyncio
import gc
import itertools
import random
import re
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import uvloop
from aiohttp import ClientSession

from benchmarks.crowd import Table, seat_crowd
from benchmarks.messages import count
from benchmarks.overhead import baseline_cost
from benchmarks.rig import Process, at_rate, bot_process, keep_off_the_bots_core, webhook_workers
from benchmarks.targets import verdict
from bot.sandbox import Call, World
from bot.settings import Settings
from bot.store.opening import open_database

SECONDS = 600
P99_TARGET_MS = 250
MEMORY_TARGET_MB = 280
# Bounded caches fill in the first half of a run. In the second, memory is level if it grows less than this.
LEVEL_MB = 2
DICE_GROUPS = 1000
TALKING_GROUPS = 2000
SAMPLES = 10
METRICS_TOKEN = "benchmark"


class Users:
    """They press and roll, and note how long each answer takes."""

    def __init__(self, world: World, tables: list[Table], chance: random.Random) -> None:
        self.unanswered: dict[object, float] = {}
        self.waits: dict[str, list[float]] = {"actions": [], "rolls": []}
        self._chance = chance
        self._tables = itertools.cycle(tables)
        rollers = [world.person("Roller") for _ in range(DICE_GROUPS)]
        self._rollers = itertools.cycle([(person, world.group("Dice", [person])) for person in rollers])
        talkers = [world.person("Talker") for _ in range(TALKING_GROUPS)]
        self._talkers = [(person, world.group("Chat", [person])) for person in talkers]
        world.faults.hook = self._note_answer

    def act(self) -> None:
        """Someone in the next game presses one of the choices that they are shown."""
        for table in self._tables:
            for player in self._chance.sample(table.players, len(table.players)):
                for message in [*player.private.messages[-2:], *table.group.messages[-2:]]:
                    choices = [button.data for button in message.buttons if ":do:" in (button.data or "")]
                    if choices and (message.chat is player.private or player.name in message.labels):
                        press = player.press_data(self._chance.choice(choices), message)
                        self.unanswered[press.id] = time.monotonic()
                        return

    def roll(self) -> None:
        person, group = next(self._rollers)
        self.unanswered[group.id, person.say("/roll 2d6+3", group).id] = time.monotonic()

    def talk(self) -> None:
        """In a group with no game. A bot that is an admin is sent every line."""
        person, group = self._chance.choice(self._talkers)
        person.say("Who is free on Friday?", group)

    def _note_answer(self, call: Call) -> None:
        if call.method == "answerCallbackQuery":
            kind, key = "actions", call.params.text("callback_query_id")
        else:
            kind, key = "rolls", (call.chat_id, call.params.object("reply_parameters").get("message_id"))
        if asked := self.unanswered.pop(key, None):
            self.waits[kind].append(1000 * (time.monotonic() - asked))


def p99(waits: list[float]) -> float:
    return statistics.quantiles(waits, n=100)[-1]


async def gauges(process: Process) -> dict[str, float]:
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    async with ClientSession(headers=headers) as session, session.get(f"{process.url}/metrics") as response:
        return {
            name: float(value)
            for name, value in re.findall(r"(?m)^dicedon_(\w+) (\S+)", await response.text())
        }


async def measure(
    games: int, seconds: int, rate: int, database_url: str | None, workers: int
) -> tuple[float, float]:
    """Prints the figures, and returns the bot's CPU in ms, then the baseline's."""
    world, chance = World(flood_limits=False, history=12), random.Random(games)
    environment = {
        "DATABASE_URL": database_url or "",
        "SECRET_KEY": "benchmark",
        "METRICS_TOKEN": METRICS_TOKEN,
    }
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            _env_file=None, data_dir=folder, database_url=database_url, secret_key="benchmark"
        )
        # The sandbox's objects are many and long-lived, and its collector's pauses would count as the bot's.
        gc.disable()
        with open_database(settings) as opened:
            users = Users(world, await seat_crowd(world, opened, games, chance), chance)
        gc.freeze()
        gc.enable()
        async with AsyncExitStack() as stack:
            if workers:
                bots = await stack.enter_async_context(
                    webhook_workers(world, Path(folder), workers, **environment)
                )
            else:
                bots = [await stack.enter_async_context(bot_process(world, Path(folder), **environment))]
            await asyncio.sleep(2)
            cpu, own_cpu, memory, queued = sum(bot.cpu_seconds for bot in bots), time.process_time(), [], []
            traffic = asyncio.gather(
                at_rate(rate, seconds, users.act),
                at_rate(rate, seconds, users.roll),
                at_rate(2 * rate, seconds, users.talk),
            )
            for _ in range(SAMPLES):
                await asyncio.sleep(seconds / SAMPLES)
                gc.freeze()
                memory.append(max(bot.megabytes for bot in bots))
                queued.append((await gauges(bots[0]))["queued_messages"])
            await traffic
            for _ in range(40):
                if not (final := await gauges(bots[0]))["queued_messages"] and not users.unanswered:
                    break
                await asyncio.sleep(0.5)
            game_errors = sum([(await gauges(bot))["game_errors_total"] for bot in bots])
            cost = 1000 * (sum(bot.cpu_seconds for bot in bots) - cpu) / (rate * seconds)
            own_cost = 1000 * (time.process_time() - own_cpu) / (rate * seconds)

    store = "PostgreSQL" if database_url else "SQLite"
    print(f"\n{games:,} games on {store}, {seconds} s at {rate} + {rate} + {2 * rate} a second")
    print(f"  Webhook workers: {workers}" if workers else "  One polling process")
    for kind, waits in users.waits.items():
        median, met = statistics.median(waits), verdict(p99(waits) < P99_TARGET_MS)
        print(f"  {len(waits):,} {kind}: median {median:.0f} ms, p99 {p99(waits):.0f} ms: {met}")
        tenth = len(waits) // SAMPLES
        print("    p99 by tenths:", *(f"{p99(waits[n * tenth :][:tenth]):.0f}" for n in range(SAMPLES)))
    lost = len(users.unanswered) + int(final["queued_messages"] + game_errors)
    sent, edits = (count(world.call_counts, verb) for verb in ("send", "edit"))
    print(f"  Lost, or unanswered 20 s after the end: {lost}: {verdict(not lost)}")
    print(f"  Games still live: {final['games']:,.0f}")
    print(f"  Messages: {sent:,} sent, {edits:,} edits; at most {max(queued):.0f} waiting")
    print(f"  MB: {' '.join(f'{each:.1f}' for each in memory)}: {verdict(max(memory) < MEMORY_TARGET_MB)}")
    growth = memory[-1] - memory[SAMPLES // 2 - 1]
    if seconds >= SECONDS:
        print(f"  Growth in the second half: {growth:.1f} MB: {verdict(growth < LEVEL_MB)}")
    print(f"  The bot's CPU for an action, a roll and two lines: {cost:.2f} ms")
    print(f"  The sandbox's: {own_cost:.2f} ms")
    baseline = 2 * await baseline_cost()
    print(f"  An aiogram bot's for two constant answers: {baseline:.2f} ms", flush=True)
    return cost, baseline


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1000], help="several sizes are compared")
    parser.add_argument("--seconds", type=int, default=SECONDS)
    parser.add_argument(
        "--rate", type=int, default=100, help="actions a second; as many rolls, and twice the lines"
    )
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL server")
    parser.add_argument(
        "--workers", type=int, default=0, help="take a webhook, and do not poll; several need --postgres"
    )
    arguments = parser.parse_args()
    keep_off_the_bots_core()
    costs = []
    for games in sorted(arguments.games):
        with ExitStack() as stack:
            url = None
            if arguments.postgres:
                from tests.support.postgres import postgres_server

                url = stack.enter_context(postgres_server(durable=True)).new_database()
            costs.append(
                uvloop.run(measure(games, arguments.seconds, arguments.rate, url, arguments.workers))
            )
    if costs[1:]:
        growth, drift = (last / first for first, last in zip(costs[0], costs[-1], strict=True))
        met = verdict(growth < 1.5)
        print(f"\nCost at the largest size over the smallest: {growth:.2f}  target 1.5: {met}")
        print(f"Against the baseline beside each, since the machine's speed drifts: {growth / drift:.2f}")


if __name__ == "__main__":
    main()
