"""The cost of a Mafia step beside that of version 0.1.0, on the same seeded games.

Each version plays in a process of its own, and the two take turns. The released code comes from git.
"""

import io
import json
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

RELEASED = "aecb55c"
TARGET = 1.2
ROUNDS = 5
GAMES = 40
TABLES = [("classic", 10), ("town", 10), ("town", 35)]
ROOT = Path(__file__).parents[1]


def engine() -> SimpleNamespace:
    """The names of whichever version is on the path. The released one had no single import."""
    mafia = import_module("bot.mafia")
    parts = () if hasattr(mafia, "step") else ("engine", "commands", "offers", "options")
    modules = [mafia, *(import_module(f"bot.mafia.{part}") for part in parts)]
    return SimpleNamespace(**{name: value for module in modules for name, value in vars(module).items()})


def microseconds_a_step(mafia: SimpleNamespace, scenario: str, size: int) -> float:
    """Players choose at random, and mostly follow the crowd by day. The steps are then timed alone."""
    calls = []
    for number in range(GAMES):
        chance, now = random.Random(number), 0.0
        game = mafia.new_game(chance.randbytes(32), mafia.Mode.GROUP, {"SCENARIO": scenario}, now)
        commands = [*map(mafia.Join, range(1, size + 1)), mafia.Start(1)]
        while not game.over:
            waiting = [player.id for player in game.living if player.id not in game.answers]
            if commands:
                command = commands.pop(0)
            elif waiting and (offered := mafia.choices(game, player := chance.choice(waiting))):
                follows = game.phase.is_day and chance.random() < 0.7
                command = mafia.Act(player, offered[0] if follows else chance.choice(offered))
            else:
                now, command = game.phase.deadline, mafia.Timeout()
            calls.append((game, command, now))
            game, _ = mafia.step(*calls[-1])
    began = time.process_time()
    for call in calls:
        mafia.step(*call)
    return (time.process_time() - began) / len(calls) * 1e6


def measure(tree: Path | str) -> list[float]:
    child = subprocess.run(
        [sys.executable, "-P", __file__, "--child"],
        env={"PYTHONPATH": str(tree)},
        capture_output=True,
        check=True,
    )
    return json.loads(child.stdout)


def compare() -> None:
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as released, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(released, filter="data")
        rounds = [(measure(released), measure(ROOT)) for _ in range(ROUNDS)]
    for place, (scenario, size) in enumerate(TABLES):
        then, now = (min(each[version][place] for each in rounds) for version in (0, 1))
        verdict = "met" if now <= TARGET * then else "MISSED"
        print(
            f"{scenario}, {size} players: {now:.0f} µs against {then:.0f}, {now / then:.2f} times ({verdict})"
        )


if __name__ == "__main__":
    if "--child" in sys.argv:
        print(json.dumps([microseconds_a_step(engine(), *table) for table in TABLES]))
    else:
        compare()
