"""How long a roll waits while a hundred solo games run, beside how long it waits with none.

Each person chooses a few seconds after being asked, and deals a new game as soon as they are out.
"""

import argparse
import asyncio
import gc
import random
import statistics
import tempfile
from pathlib import Path

import uvloop

from benchmarks.load import Users, p99
from benchmarks.rig import at_rate, bot_process, keep_off_the_bots_core
from benchmarks.targets import verdict
from bot.sandbox import Person, World

TARGET_MS = 100
ROLLS_A_SECOND = 10
SECONDS_BETWEEN_TAPS = 8
SCENARIOS = ("classic", "town", "godfather", "city")


def tap(person: Person, chance: random.Random) -> None:
    if not person.private.messages:
        person.say(f"/mafia solo any {chance.choice(SCENARIOS)}")
        return
    for message in reversed(person.received()[-8:]):
        again = [button for button in message.buttons if button.label == "Play again"]
        if offered := again or [button for button in message.buttons if ":do:" in (button.data or "")]:
            person.press_data(chance.choice(offered).data, message)
            return


async def measure(games: int, seconds: int) -> None:
    world, chance = World(flood_limits=False, history=20), random.Random(games)
    users, people = Users(world, [], chance), [world.person("Player") for _ in range(games)]
    turns = iter(people * seconds)
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder:
        async with bot_process(world, Path(folder)) as process:
            await at_rate(ROLLS_A_SECOND, seconds / 4, users.roll)
            alone, users.waits["rolls"], cpu = users.waits["rolls"], [], process.cpu_seconds
            await asyncio.gather(
                at_rate(ROLLS_A_SECOND, seconds, users.roll),
                at_rate(games / SECONDS_BETWEEN_TAPS, seconds, lambda: tap(next(turns), chance)),
            )
            busy, among_games = (process.cpu_seconds - cpu) / seconds, users.waits["rolls"]
    for name, waits in (("no game", alone), (f"{games} solo games", among_games)):
        median = statistics.median(waits)
        print(f"Rolls, {name}: median {median:.0f} ms, p99 {p99(waits):.0f}, most {max(waits):.0f}")
    delay = max(among_games) - statistics.median(alone)
    print(f"Longest delay: {delay:.0f} ms: {verdict(delay <= TARGET_MS)}. The bot used {busy:.0%} of a core.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=120)
    arguments = parser.parse_args()
    keep_off_the_bots_core()
    uvloop.run(measure(arguments.games, arguments.seconds))
