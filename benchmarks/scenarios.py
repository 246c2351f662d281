"""Many games of a scenario, each step checked for leaks: who wins, and whether every ability is used."""

import argparse
import hashlib
import itertools
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.mafia import SCENARIOS, Chose, Command, Level, Scenario, SetOption, SetRole
from bot.players import simulate_game
from tests.mafia.secrecy import assert_no_leak


def play(
    scenario: str, players: int, number: int, level: Level = Level.BASIC, edits: tuple[Command, ...] = ()
) -> tuple[str, set[str], set[str]]:
    """The winner, the abilities of the roles dealt, and those that were used."""
    seed = hashlib.sha256(f"{scenario}:{players}:{number}".encode()).digest()
    used, before = set(), None
    try:
        for game, events in simulate_game(seed, players, scenario, town=level, evil=level, edits=edits):
            assert_no_leak(before or game, game, events)
            choices = [event.choice for event in events if isinstance(event, Chose)]
            used |= {
                choice.ability
                for choice in choices
                if choice.targets or not SCENARIOS[scenario].ability[choice.ability].targets
            }
            before = game
    except Exception as error:
        error.add_note(f"Repeat it with play({scenario!r}, {players}, {number}, {level.value!r}, {edits}).")
        raise
    dealt = {each.id for player in game.players for each in SCENARIOS[scenario].abilities_of[player.dealt]}
    return game.ending.winner, dealt, used


def report(
    scenario: Scenario, tables: list[int], workers: int, level: Level, edits: tuple[Command, ...]
) -> bool:
    """False if a dealt role's ability was never used."""
    wins: defaultdict[int, Counter[str]] = defaultdict(Counter)
    ever_dealt, ever_used = set(), set()
    with ProcessPoolExecutor(workers) as pool:
        games = pool.map(
            partial(play, scenario.id, level=level, edits=edits), tables, itertools.count(), chunksize=20
        )
        for players, (winner, dealt, used) in zip(tables, games, strict=True):
            wins[players][winner] += 1
            ever_dealt |= dealt
            ever_used |= used
    unused = ever_dealt - ever_used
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
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.BASIC)
    parser.add_argument("--option", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"))
    parser.add_argument("--role", action="append", default=[], help="one of this role, besides the preset")
    arguments = parser.parse_args()
    scenario = SCENARIOS[arguments.scenario]
    tables = list(itertools.islice(itertools.cycle(arguments.players or scenario.sizes), arguments.games))
    options = (SetOption(None, *option, admin=True) for option in arguments.option)
    edits = (*options, *(SetRole(None, role, 1, admin=True) for role in arguments.role))
    return 0 if report(scenario, tables, arguments.workers, arguments.level, edits) else 1


if __name__ == "__main__":
    sys.exit(main())
