"""`dicedon simulate`: many games on the real engine, and who won them."""

import argparse
import hashlib
import json
import os
import sys
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from bot.cli.game_log import game_log, winner_of
from bot.dice.chance import new_seed
from bot.mafia import DRAW, MAX_PLAYERS, MIN_PLAYERS, SCENARIOS
from bot.players import Model, simulate_game

PROGRESS_SECONDS = 2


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
            json.dumps({"games": games, "wins": {winner: wins[winner] for winner in [*_contenders(), DRAW]}})
        )
    else:
        print(f"Games: {games}, with {players} players ({arguments.scenario}, {arguments.model})")
        for winner, count in wins.most_common():
            print(f"{winner.replace('_', ' '):<14}{count:>8}{count / games:>8.1%}")
    return 0


def _play(arguments: argparse.Namespace, log: TextIO | None) -> Counter[str]:
    root = new_seed().hex() if arguments.seed is None else arguments.seed
    wins: Counter[str] = Counter()
    reported = time.monotonic()
    for played in range(1, arguments.games + 1):
        seed = hashlib.sha256(os.fsencode(f"{root}:{arguments.players}:{played}")).digest()
        steps = simulate_game(
            seed, arguments.players, arguments.scenario, Model(arguments.model), arguments.mafia
        )
        played_out = list(steps)
        wins[winner_of(played_out)] += 1
        if log:
            print(json.dumps(game_log(played_out)), file=log)
        if time.monotonic() - reported >= PROGRESS_SECONDS:
            reported = time.monotonic()
            print(f"Played {played} of {arguments.games}", file=sys.stderr)
    return wins


def _contenders() -> list[str]:
    """Of every scenario, so that the keys do not depend on which was played."""
    return [each.id for scenario in SCENARIOS.values() for each in scenario.factions if each.contends]


def _fail(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 2
