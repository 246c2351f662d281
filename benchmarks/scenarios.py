"""Many games of a scenario, each step checked for leaks: who wins, and whether every ability is used."""

import argparse
import hashlib
import itertools
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from bot.mafia import SCENARIOS, Chose, Scenario
from bot.players import simulate_game
from tests.mafia.secrecy import assert_no_leak


def play(scenario: str, players: int, number: int) -> tuple[str, set[str]]:
    """The winner, and the abilities that were used."""
    seed = hashlib.sha256(f"{scenario}:{players}:{number}".encode()).digest()
    used, before = set(), None
    try:
        for game, events in simulate_game(seed, players, scenario):
            assert_no_leak(before or game, game, events)
            choices = [event.choice for event in events if isinstance(event, Chose)]
            used |= {
                choice.ability
                for choice in choices
                if choice.targets or not SCENARIOS[scenario].ability[choice.ability].targets
            }
            before = game
    except Exception as error:
        error.add_note(f"Repeat it with play({scenario!r}, {players}, {number}).")
        raise
    return game.ending.winner, used


def report(scenario: Scenario, tables: list[int], workers: int) -> bool:
    """False if a role's ability was never used."""
    wins: defaultdict[int, Counter[str]] = defaultdict(Counter)
    unused = {ability.id for abilities in scenario.abilities_of.values() for ability in abilities}
    with ProcessPoolExecutor(workers) as pool:
        games = pool.map(play, itertools.repeat(scenario.id), tables, itertools.count(), chunksize=20)
        for players, (winner, used) in zip(tables, games, strict=True):
            wins[players][winner] += 1
            unused -= used
    for players, counts in [*sorted(wins.items()), ("all", sum(wins.values(), Counter()))]:
        shares = ", ".join(f"{winner} {count / counts.total():.0%}" for winner, count in counts.most_common())
        print(f"{scenario.id}, {players} players, {counts.total()} games: {shares}")
    print(f"No error and no leak. Never used: {', '.join(sorted(unused)) or 'nothing'}")
    return not unused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=list(SCENARIOS))
    parser.add_argument("--games", type=int, default=2000, help="spread evenly over the sizes")
    parser.add_argument("--players", type=int, nargs="+", help="these sizes, and not all of the scenario's")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    scenario = SCENARIOS[arguments.scenario]
    tables = list(itertools.islice(itertools.cycle(arguments.players or scenario.sizes), arguments.games))
    return 0 if report(scenario, tables, arguments.workers) else 1


if __name__ == "__main__":
    sys.exit(main())
