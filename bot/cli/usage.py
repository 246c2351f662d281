"""`dicedon usage`: commands, roll shapes and distinct users, by day."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

_SHAPES_SHOWN = 10


@dataclass
class _Tally:
    commands: Counter[str] = field(default_factory=Counter)
    surfaces: Counter[str] = field(default_factory=Counter)
    shapes: Counter[str] = field(default_factory=Counter)
    users: set[str] = field(default_factory=set)

    def add(self, event: dict[str, object]) -> None:
        self.commands[str(event["command"])] += 1
        self.surfaces[str(event["surface"])] += 1
        self.users.add(str(event["user"]))
        if event.get("shape"):
            self.shapes[str(event["shape"])] += 1

    def describe(self, title: str) -> str:
        rows = {
            "commands": self.commands.most_common(),
            "surfaces": self.surfaces.most_common(),
            "shapes": self.shapes.most_common(_SHAPES_SHOWN),
        }
        lines = [title, f"  uses      {self.commands.total()}", f"  users     {len(self.users)}"]
        for label, counts in rows.items():
            lines.append(f"  {label:<10}{', '.join(f'{name} ×{count}' for name, count in counts) or '-'}")
        return "\n".join(lines)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="log files; standard input if none")


def execute(arguments: argparse.Namespace) -> int:
    days: defaultdict[str, _Tally] = defaultdict(_Tally)
    overall = _Tally()
    try:
        for event in _usage_events(_lines(arguments.files or ["-"])):
            days[str(event["timestamp"])[:10]].add(event)
            overall.add(event)
    except OSError as error:
        print(f"Cannot read {error.filename}: {error.strerror}.", file=sys.stderr)
        return 1
    sections = [tally.describe(day) for day, tally in sorted(days.items())]
    if len(days) > 1:
        sections.append(overall.describe("All days"))
    print("\n\n".join(sections) or "No usage lines found.")
    return 0


def _lines(files: list[str]) -> Iterator[bytes]:
    for name in files:
        if name == "-":
            yield from sys.stdin.buffer
        else:
            with Path(name).open("rb") as file:
                yield from file


def _usage_events(lines: Iterable[bytes]) -> Iterator[dict[str, object]]:
    for line in lines:
        # Hosts and journals put their own prefix before each line.
        _, brace, rest = line.partition(b"{")
        try:
            event = json.loads(brace + rest)
        except ValueError:
            continue
        if event.get("event") == "usage" and event.keys() >= {"timestamp", "command", "surface", "user"}:
            yield event
