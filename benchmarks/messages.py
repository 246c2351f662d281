"""Counts the messages and edits of a ten-player night and day, here and in the released commit."""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchmarks.targets import verdict

ROOT = Path(__file__).parents[1]
RELEASED_COMMIT = "aecb55c"
TARGETS = {"relaxed": 30, "brisk": 22}
RATIO_TARGET = 0.7
TOKEN_RATE = 30
ROUND_SECONDS = {"relaxed": 300, "brisk": 180}


def count(calls: Mapping[str, int], *verbs: str) -> int:
    return sum(number for method, number in calls.items() if method.startswith(verbs))


def messages(calls: Mapping[str, int]) -> int:
    """The look-up of whether a player can be written to is not a message."""
    return count(calls, "send", "edit") - count(calls, "sendChatAction")


def rounds_in(checkout: Path) -> list[dict[str, Any]]:
    command = [sys.executable, "-P", str(ROOT / "benchmarks" / "round.py")]
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
    printed = subprocess.check_output(command, cwd=checkout, env=environment)
    return list(json.loads(printed.splitlines()[-1]))


def unpack_release(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASED_COMMIT], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", type=Path, help="a checkout of it; by default it is taken from git")
    given = parser.parse_args().released
    with tempfile.TemporaryDirectory() as folder:
        released = rounds_in(given.resolve() if given else unpack_release(Path(folder)))
    for new, old in zip(rounds_in(ROOT), released, strict=True):
        pace, now, then = new["pace"], messages(new["calls"]), messages(old["calls"])
        print(
            f"{pace}, {'the deal and round 1' if new['first'] else 'round 2'}, {new['vote_gap']} s a vote:",
            f"{now} (target {TARGETS[pace]}: {verdict(now <= TARGETS[pace])}),",
            f"released {then}, ratio {now / then:.2f} ({verdict(now / then <= RATIO_TARGET)});",
            f"{count(new['calls'], 'delete')} deletions;",
            f"{TOKEN_RATE * ROUND_SECONDS[pace] // now} games a token",
        )


if __name__ == "__main__":
    main()
