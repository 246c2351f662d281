"""CPU for one /roll, beside an aiogram bot that answers a constant: `python -m benchmarks.overhead`.

Both poll the sandbox and get 100 commands a second, in alternating rounds.
"""

import asyncio
import itertools
import logging
import os
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.rig import DICEDON, Process, at_rate, bot_process, keep_off_the_bots_core
from benchmarks.targets import verdict
from bot.sandbox import World

TARGET = 1.1
ROUNDS, RATE, SECONDS = 7, 100, 4
BASELINE = ("-m", "benchmarks.overhead", "baseline")


def run_baseline() -> None:
    from aiogram import Bot, Dispatcher
    from aiogram.client.session.aiohttp import AiohttpSession
    from aiogram.client.telegram import TelegramAPIServer
    from aiogram.filters import Command
    from aiogram.types import Message

    dispatcher = Dispatcher(disable_fsm=True)

    @dispatcher.message(Command("roll"))
    async def answer(message: Message) -> None:
        await message.reply("<code>2d6 + 3</code> = <b>10</b>", parse_mode="HTML")

    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"]))
    logging.getLogger("aiogram").setLevel(logging.ERROR)
    dispatcher.run_polling(Bot(os.environ["BOT_TOKEN"], session))


@asynccontextmanager
async def contestant(
    command: tuple[str, ...],
) -> AsyncIterator[tuple[Process, Callable[[], Awaitable[float]]]]:
    world = World(flood_limits=False, history=10)
    people = [world.person(f"Player {number}") for number in range(200)]
    rollers = itertools.cycle([(person, world.group("Table", [person])) for person in people])

    def roll() -> None:
        person, group = next(rollers)
        person.say("/roll 2d6+3", group)

    async def milliseconds_a_roll() -> float:
        cpu, answered = process.cpu_seconds, world.call_counts["sendMessage"]
        await at_rate(RATE, SECONDS, roll)
        await asyncio.sleep(0.3)
        return 1000 * (process.cpu_seconds - cpu) / (world.call_counts["sendMessage"] - answered)

    with tempfile.TemporaryDirectory() as folder:
        async with bot_process(world, Path(folder), command) as process:
            await milliseconds_a_roll()
            yield process, milliseconds_a_roll


async def baseline_cost() -> float:
    """In ms of CPU for an update: a measure of the machine, as it is just now."""
    async with contestant(BASELINE) as (_, milliseconds_a_roll):
        return await milliseconds_a_roll()


async def compare() -> None:
    keep_off_the_bots_core()
    async with contestant(DICEDON) as (bot, ours), contestant(BASELINE) as (peer, theirs):
        rounds = [(await ours(), await theirs()) for _ in range(ROUNDS)]
        own, baseline = (statistics.median(side) for side in zip(*rounds, strict=True))
        print(f"CPU for one /roll: dicedon {own:.2f} ms in {bot.megabytes:.0f} MB")
        print(f"A constant answer: aiogram {baseline:.2f} ms in {peer.megabytes:.0f} MB")
        print(f"Ratio {own / baseline:.2f}  target {TARGET}: {verdict(own / baseline <= TARGET)}")


if __name__ == "__main__":
    run_baseline() if sys.argv[1:] else asyncio.run(compare())
