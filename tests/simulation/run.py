"""One seed of the simulation: a scenario in every way to play, and a fight, through storms of faults."""

import asyncio
import hashlib
import random
from collections import ChainMap, Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from structlog.testing import capture_logs

from bot.mafia import SCENARIOS
from bot.sandbox import World
from bot.store.errors import DatabaseAwayError
from bot.telegram.fight.saving import KEPT_SECONDS
from tests.simulation import checks
from tests.simulation.checks import require
from tests.simulation.ledger import Ledger
from tests.simulation.loop import LoopClock, SimulatedLoop
from tests.simulation.machine import Machine
from tests.simulation.parties import WAYS, Fight
from tests.simulation.troubles import Point, Troubles
from tests.support.rows import all_rows, rows_about_games

_LONGEST_GAME = 2 * 3600
_TIME_TO_FINISH = 120


@dataclass(frozen=True)
class Outcome:
    counts: Counter
    digest: str
    """Of every message in every chat, with its edits and their moments."""


def scenario_of(seed):
    return list(SCENARIOS)[seed % len(SCENARIOS)]


def simulate(seed, ways=WAYS):
    """Raises `BrokenGuarantee`, the same one every time for the same seed and code."""
    chance = random.Random(seed)
    with (
        TemporaryDirectory(prefix="dicedon-simulation-") as folder,
        patch.multiple("secrets", token_bytes=chance.randbytes, randbelow=chance.randrange),
        capture_logs() as logs,
        asyncio.Runner(loop_factory=partial(SimulatedLoop, chance)) as runner,
    ):
        return runner.run(_simulate(Path(folder), chance, scenario_of(seed), ways, logs))


async def _simulate(folder, chance, scenario, ways, logs):
    world = World(LoopClock(), flood_limits=chance.random() < 0.5)
    ledger, troubles = Ledger(), Troubles(chance)
    machine = Machine(world, folder, chance, troubles, ledger)
    parties, fight = [way(world, ledger, chance, scenario) for way in ways], Fight(world, chance)
    players = [fight, *parties]
    with ledger.watching():
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(machine.run())
            await asyncio.sleep(10)
            own_notes = _records(folder)
            storms = tasks.create_task(troubles.run(machine))
            games = [tasks.create_task(party.play()) for party in players]
            while world.clock.monotonic() < _LONGEST_GAME and not any(map(_is_surprising, logs)):
                _, playing = await asyncio.wait(games, timeout=60)
                if not playing:
                    break
            stuck = [
                type(party).__name__ for party, game in zip(players, games, strict=True) if not game.done()
            ]
            for task in (storms, *games):
                task.cancel()
            await asyncio.sleep(machine.down_for)
            await machine.process()
            await asyncio.sleep(_TIME_TO_FINISH)
            left = rows_about_games(folder)
            # What is kept for a while, such as the evening's score, must then expire.
            machine.set_clock(KEPT_SECONDS + 24 * 3600)
            machine.kill(await machine.process(), None)
            await asyncio.sleep(10)
            running.cancel()

    surprises = list(filter(_is_surprising, logs))
    require(not surprises, "an error was logged", surprises[:3])
    checks.updates_count_once(ledger)
    require(not stuck, "a game is stuck", stuck)
    checks.blows_count_once(fight)
    secrets = checks.secrets_stay_secret(ledger, ChainMap(*(party.whispers for party in parties)))
    repeats = checks.messages_arrive(ledger)
    checks.games_follow_their_commands(ledger)
    checks.deadlines_wait(ledger)
    require(not left and _records(folder) == own_notes, "something is left stored", left)
    totals = {
        "games": len(ledger.rooms),
        "crashes": sum(troubles.counts[point] for point in Point),
        "updates": len(ledger.handled),
        "messages and edits": sum(len(chat.sent) for chat in ledger.chats.values()),
        "messages sent twice": repeats,
        "secrets looked for": secrets,
        "simulated minutes": round(world.clock.monotonic() / 60),
    }
    return Outcome(troubles.counts + Counter(totals), _digest(world))


def _records(folder):
    return {row.id for row in all_rows(folder)["records"]}


def _is_surprising(event):
    is_injected = isinstance(event.get("error"), DatabaseAwayError) and event["event"] != "task failed"
    return (event["log_level"] == "error" and not is_injected) or event.get("failure") == "rejected"


def _digest(world):
    shown = [
        (chat.id, version.at, version.text, version.keyboard)
        for chat in world.chats.values()
        for message in chat.messages
        for version in message.history
    ]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
