"""`dicedon simulate`: many games on the real engine, and who won them."""

import argparse
import hashlib
import json
import os
import sys
import time
from collections import Counter

from bot.dice.chance import new_seed
from bot.mafia.options import Scenario
from bot.mafia.roles import Winner
from bot.mafia.simulation import Model, simulate_game
from bot.mafia.state import MAX_PLAYERS, MIN_PLAYERS

PROGRESS_SECONDS = 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", type=int, required=True, metavar="N", help=f"{MIN_PLAYERS} to {MAX_PLAYERS}"
    )
    parser.add_argument("--games", type=int, required=True, metavar="G", help="how many to play")
    parser.add_argument("--scenario", choices=list(map(str, Scenario)), default=Scenario.CLASSIC)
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


def execute(arguments: argparse.Namespace) -> int:
    players, mafia, games = arguments.players, arguments.mafia, arguments.games
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return _fail(f"--players must be from {MIN_PLAYERS} to {MAX_PLAYERS}.")
    if games < 1:
        return _fail("--games must be at least 1.")
    if mafia is not None and not 0 < 2 * mafia < players:
        return _fail(f"--mafia must be from 1 to {(players - 1) // 2} for {players} players.")
    wins = _play(arguments)
    if arguments.json:
        print(json.dumps({"games": games, "wins": {winner: wins[winner] for winner in Winner}}))
    else:
        print(f"Games: {games}, with {players} players ({arguments.scenario}, {arguments.model})")
        for winner, count in wins.most_common():
            print(f"{winner.replace('_', ' '):<14}{count:>8}{count / games:>8.1%}")
    return 0


def _play(arguments: argparse.Namespace) -> Counter[Winner]:
    root = new_seed().hex() if arguments.seed is None else arguments.seed
    scenario, model = Scenario(arguments.scenario), Model(arguments.model)
    wins: Counter[Winner] = Counter()
    reported = time.monotonic()
    for played in range(1, arguments.games + 1):
        seed = hashlib.sha256(os.fsencode(f"{root}:{arguments.players}:{played}")).digest()
        wins[simulate_game(seed, arguments.players, scenario, model, arguments.mafia)] += 1
        if time.monotonic() - reported >= PROGRESS_SECONDS:
            reported = time.monotonic()
            print(f"Played {played} of {arguments.games}", file=sys.stderr)
    return wins


def _fail(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 2
