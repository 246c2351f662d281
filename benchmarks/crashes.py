"""Kills the bot with SIGKILL while many games run, and Telegram answers some calls with 429 or 502."""

import argparse
import asyncio
import itertools
import random
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scenario_crashes import play_scenarios
from benchmarks.scripted_crashes import play_scripted
from benchmarks.victims import Deployment
from tests.support.postgres import postgres_server

DATABASES = ["sqlite", "postgres"]
PARTS = ["scripted", "scenarios"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of the scripted part")
    parser.add_argument("--kills", type=int, default=200, help="in each part")
    parser.add_argument("--seed", type=int, default=1, help="for the faults and the moments of the kills")
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--part", choices=PARTS, nargs="+", default=PARTS)
    arguments = parser.parse_args()
    passed = []
    for part, database in itertools.product(arguments.part, arguments.database):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="dicedon-crashes-")))
            server = stack.enter_context(postgres_server(durable=True)) if database == "postgres" else None
            bot = Deployment(folder, server and server.new_database(), random.Random(arguments.seed))
            if part == "scripted":
                passed.append(asyncio.run(play_scripted(bot, arguments.games, arguments.kills)))
            else:
                passed.append(asyncio.run(play_scenarios(bot, arguments.kills)))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
