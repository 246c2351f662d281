"""Every scenario, in every way to play, through real kills, with the simulation's players and checks."""

import asyncio
import itertools
import sys
import time
from collections import ChainMap, deque
from functools import partial
from unittest.mock import patch

from benchmarks import journal
from benchmarks.victims import Deployment
from bot.mafia import SCENARIOS
from tests.simulation import checks
from tests.simulation.ledger import FROM_OUTBOX
from tests.simulation.parties import WAYS, AmongStrangers, Party

_SPEED = 12
_TURN = 0.25
# Each start gives every phase a minute, so deadlines pass only between storms.
_KILLS_IN_STORM = 10
_CALM_SECONDS = 15
_LONGEST_BACKLOG = 100
_LONGEST_RUN = 1800


async def play_scenarios(bot: Deployment, kills: int) -> bool:
    bot.world.calls = deque()  # the sandbox would keep only the latest
    async with bot.running(journal.writing):
        # No press expires here, so an update that was not handled was lost by the bot.
        with (
            journal.reading(bot.folder, bot.database) as ledger,
            patch.dict("bot.sandbox.updates._RETENTION", clear=True),
        ):
            ways = [way for way in WAYS if way is not AmongStrangers]
            parties = [
                way(bot.world, ledger, bot.chance, scenario, partial(_sleep, ledger))
                for way, scenario in [(AmongStrangers, "classic"), *itertools.product(ways, SCENARIOS)]
            ]
            stuck = await _play(bot, ledger, parties, kills)
    _note_calls(bot, ledger)
    whispers = ChainMap(*(party.whispers for party in parties))
    broken = 0
    for check in (
        checks.updates_count_once,
        checks.games_follow_their_commands,
        checks.messages_arrive,
        lambda ledger: checks.secrets_stay_secret(ledger, whispers),
    ):
        try:
            check(ledger)
        except checks.BrokenGuarantee as error:
            print(*error.args)
            broken += 1
    bot.counts["updates"] = len(ledger.handled)
    faults = {"games stuck": stuck, "guarantees broken": broken}
    return bot.report(f"{len(ledger.rooms)} games of every scenario", faults)


def _is_behind(ledger: journal.Reader) -> bool:
    """Players and the clock wait for a bot that is, or a slow machine would bury it."""
    return len(ledger.confirmed) - len(ledger.handled) > _LONGEST_BACKLOG


async def _sleep(ledger: journal.Reader, seconds: float) -> None:
    await asyncio.sleep(seconds / _SPEED)
    while _is_behind(ledger):  # noqa: ASYNC110
        await asyncio.sleep(_TURN)


async def _play(bot: Deployment, ledger: journal.Reader, parties: list[Party], kills: int) -> int:
    """Returns how many games did not end."""
    give_up = time.monotonic() + _LONGEST_RUN
    async with asyncio.TaskGroup() as tasks:
        games = playing = [tasks.create_task(party.play()) for party in parties]
        storms = tasks.create_task(_storms(bot, kills))
        while (playing or ledger.confirmed - ledger.handled.keys()) and time.monotonic() < give_up:
            await asyncio.sleep(_TURN)
            playing = [game for game in playing if not game.done()]
            ledger.catch_up()
            ledger.confirmed |= {update.id for update in bot.world.updates.log}
            if not _is_behind(ledger):
                bot.clock.jump(_TURN * (_SPEED - 1))
            print(f"\r{len(playing)} games left, {bot.counts['kills']} kills ", end="", file=sys.stderr)
        print(file=sys.stderr)
        for task in (storms, *games):
            task.cancel()
    return len(playing)


async def _storms(bot: Deployment, kills: int) -> None:
    for number in range(1, kills + 1):
        await bot.kill_soon()
        if number % _KILLS_IN_STORM == 0:
            await asyncio.sleep(_CALM_SECONDS)


def _note_calls(bot: Deployment, ledger: journal.Reader) -> None:
    """From outside it cannot be told which were in flight, so any may have come twice."""
    FROM_OUTBOX.set(True)
    for call in bot.world.calls:
        if call.status == 200 and call.method != "getUpdates":
            ledger.note_call(call.method, call.params, call.result, unanswered=True)
