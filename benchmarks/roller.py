"""Times the roller beside Avrae's d20: `python -m benchmarks.roller`.

Figures are CPU time, the median of short rounds. The two take turns, so a busy machine slows both.
Notation is made new in two ways: by emptying the cache before each roll, and by adding a fresh number.
d20 installs an old Lark over ours, so it gets a throwaway environment, where this same file measures it.
"""

import importlib
import itertools
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.targets import verdict

PEER = "d20==1.1.2"
EXPRESSIONS = ("1d20", "2d6+3", "4d6kh3", "2d20kh1+7", "8d6", "100d6")
SPEED_TARGETS = {"repeated": 3.0, "new": 1.5, "new+N": 1.5}
TERMINAL_TARGET_MS = 500
ROUNDS = 11
ROOT = Path(__file__).parents[1]


def cpu_seconds(work: Callable[[], object], calls: int) -> float:
    work()
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def serve(roller: str) -> None:
    """Answers each line such as `new 2d6` with the seconds that one total takes."""
    if roller == "d20":
        peer = importlib.import_module("d20").Roller()
        roll, forget = peer.roll, peer._parse_cache.clear
    else:
        from bot.dice import reading, roll

        forget = reading._remembered.cache_clear
    fresh = itertools.count(1)
    ways: dict[str, Callable[[str], object]] = {
        "repeated": lambda text: roll(text).total,
        "new": lambda text: (forget(), roll(text).total),
        "new+N": lambda text: roll(f"{text}+{next(fresh)}").total,
    }
    for line in sys.stdin:
        way, text = line.split()
        print(cpu_seconds(partial(ways[way], text), calls=200), flush=True)


@contextmanager
def timer(python: str, roller: str) -> Iterator[Callable[[str, str], float]]:
    command = [python, "-m", "benchmarks.roller", roller]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def seconds(way: str, text: str) -> float:
            assert server.stdin and server.stdout
            print(way, text, file=server.stdin, flush=True)
            return float(server.stdout.readline())

        yield seconds


@contextmanager
def peer_python() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = str(Path(folder, "bin", "python"))
        subprocess.run([python, "-m", "pip", "install", "-qq", PEER], check=True)
        yield python


def compare() -> None:
    with peer_python() as python, timer(sys.executable, "dicedon") as ours, timer(python, "d20") as theirs:
        for way, target in SPEED_TARGETS.items():
            print(f"\n{way + ' notation, µs':<24}{'dicedon':>9}{'d20':>9}{'ratio':>8}")
            ratios = []
            for text in EXPRESSIONS:
                pairs = [(ours(way, text), theirs(way, text)) for _ in range(ROUNDS)]
                own, peer = (statistics.median(side) * 1e6 for side in zip(*pairs, strict=True))
                ratios.append(peer / own)
                print(f"{text:<24}{own:>9.1f}{peer:>9.1f}{ratios[-1]:>8.2f}")
            mean = statistics.geometric_mean(ratios)
            print(f"{'geometric mean':<42}{mean:>8.2f}  target {target}: {verdict(mean >= target)}")


def time_terminal() -> None:
    def children_cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    runs = []
    with tempfile.TemporaryDirectory() as bytecode:
        # An installed package has its bytecode, whatever this environment says about writing it.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for _ in range(ROUNDS):
            start, cpu_before = time.perf_counter(), children_cpu()
            subprocess.check_output([sys.executable, "-m", "bot", "roll", "2d6"], cwd=ROOT, env=environment)
            runs.append((time.perf_counter() - start, children_cpu() - cpu_before))
    taken, cpu = (statistics.median(side) * 1e3 for side in zip(*runs, strict=True))
    met = verdict(taken < TERMINAL_TARGET_MS)
    print(f"\ndicedon roll 2d6: {taken:.0f} ms, {cpu:.0f} ms of CPU  target {TERMINAL_TARGET_MS}: {met}")


if __name__ == "__main__":
    if sys.argv[1:]:
        serve(sys.argv[1])
    else:
        compare()
        time_terminal()
