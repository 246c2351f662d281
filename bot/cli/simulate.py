"""`dicedon simulate`: many games on the real engine, and who won them."""

import argparse
import hashlib
import json
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import TextIO

from bot.cli.game_log import game_log, winner_of
from bot.dice.chance import new_seed
from bot.mafia import DRAW, MAX_PLAYERS, MIN_PLAYERS, SCENARIOS, Level, Scenario
from bot.players import Model, simulate_game

PROGRESS_SECONDS = 2
_GAMES_A_TASK = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", type=int, required=True, metavar="N", help=f"{MIN_PLAYERS} to {MAX_PLAYERS}"
    )
    parser.add_argument("--games", type=int, required=True, metavar="G", help="how many to play")
    parser.add_argument("--scenario", choices=list(SCENARIOS), default="classic")
    parser.add_argument(
        "--mafia", type=int, metavar="M", help="the classic roles with M mafia, not the preset"
    )
    parser.add_argument(
        "--model",
        choices=list(map(str, Model)),
        default=Model.PLAYERS,
        help="computer players, or the textbook game with no powers and random lynches",
    )
    for flag, seats in (("--town", "the town's seats"), ("--evil", "all other seats")):
        parser.add_argument(
            flag,
            choices=list(map(str, Level)),
            default=Level.BASIC,
            help=f"the level of {seats}; basic unless given",
        )
    parser.add_argument("--seed", metavar="S", help="any text; the same seed gives the same games")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--log", type=Path, metavar="FILE", help="write each game to it, as a line of JSON")


def execute(arguments: argparse.Namespace) -> int:
    players, mafia, games = arguments.players, arguments.mafia, arguments.games
    scenario = SCENARIOS[arguments.scenario]
    if players not in scenario.sizes:
        return _fail(f"--players must be from {scenario.sizes[0]} to {scenario.sizes[-1]}.")
    if games < 1:
        return _fail("--games must be at least 1.")
    if mafia is not None and not 0 < 2 * mafia < players:
        return _fail(f"--mafia must be from 1 to {(players - 1) // 2} for {players} players.")
    if scenario.counted_roles is None and (mafia is not None or arguments.model == Model.UNIFORM):
        return _fail(f"--mafia and --model uniform need the classic roles, which {scenario.id} lacks.")
    try:
        with arguments.log.open("w", encoding="utf-8") if arguments.log else nullcontext() as log:
            wins = _play(arguments, log)
    except OSError as error:
        return _fail(f"--log cannot be written: {error.strerror}.")
    if arguments.json:
        print(
            json.dumps(
                {"games": games, "wins": {winner: wins[winner] for winner in [*_contenders(scenario), DRAW]}}
            )
        )
    else:
        print(f"Games: {games}, with {players} players ({arguments.scenario}, {arguments.model})")
        for winner, count in wins.most_common():
            print(f"{winner.replace('_', ' '):<14}{count:>8}{count / games:>8.1%}")
    return 0


def _play(arguments: argparse.Namespace, log: TextIO | None) -> Counter[str]:
    wins: Counter[str] = Counter()
    reported = time.monotonic()
    for played, (winner, line) in enumerate(_results(arguments), 1):
        wins[winner] += 1
        if log:
            print(line, file=log)
        if time.monotonic() - reported >= PROGRESS_SECONDS:
            reported = time.monotonic()
            print(f"Played {played} of {arguments.games}", file=sys.stderr)
    return wins


def _results(arguments: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """In the order of the games. Each has a seed of its own, so it does not matter which core plays it."""
    root = new_seed().hex() if arguments.seed is None else arguments.seed
    play, numbers = partial(_play_one, arguments, root), range(1, arguments.games + 1)
    if arguments.games <= _GAMES_A_TASK:
        yield from map(play, numbers)
        return
    # An interrupt is the parent's to handle: leaving the block ends the workers.
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, numbers, _GAMES_A_TASK)
        # They would not heed a signal to end if the calling program had a handler of its own for it.
        pool.close()
        pool.join()


def _play_one(arguments: argparse.Namespace, root: str, number: int) -> tuple[str, str]:
    """The winner, and the game's line of the log if there is to be one."""
    seed = hashlib.sha256(os.fsencode(f"{root}:{arguments.players}:{number}")).digest()
    town, evil = Level(arguments.town), Level(arguments.evil)
    steps = list(
        simulate_game(
            seed,
            arguments.players,
            arguments.scenario,
            Model(arguments.model),
            arguments.mafia,
            town=town,
            evil=evil,
        )
    )
    return winner_of(steps), json.dumps(game_log(steps)) if arguments.log else ""


def _contenders(played: Scenario) -> list[str]:
    """The town scenario's are always listed, since programs rely on those keys."""
    return [each.id for each in (*SCENARIOS["town"].factions, *played.factions) if each.contends]


def _fail(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 2
