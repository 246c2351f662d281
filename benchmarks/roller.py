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

PEER = "d20==1.1.2"
EXPRESSIONS = ("1d20", "2d6+3", "4d6kh3", "2d20kh1+7", "8d6", "100d6")
SPEED_TARGETS = {"repeated": 3.0, "new": 1.5, "new+N": 1.5}
TERMINAL_TARGET_MS = 500
DEAREST_TARGET_MS = 50
ROUNDS = 11
ROOT = Path(__file__).parents[1]

DEAREST_ROLLS = {
    "1,000 characters": "*".join("1" * 500),
    "1,000 characters, 5 times": "5xd6" + "*1" * 497,
    "1,000 characters, 250 read twice": "1*" * 122 + "1\n6xd6" + "*1" * 375,
    "1,000 characters of Persian": "*".join("۱" * 500),
    "64 levels, 12 times": "12x" + "(1+1*" * 64 + "d6" + ")" * 64,
    "1,000 dice of 10^15 sides": ";".join(["100d1000000000000000"] * 10),
    "200 results": ";".join(['20x5d20k vs 9 "label"'] * 10),
    "modifiers on 1,000 dice": "10x100d6" + "min6max1min6>0",
    "modifiers on one die, twice": "2xd6" + "k" * 990,
    "900 rerolls": "100d6" + "ro>0" * 9,
    "values near 10^300, 5 times": "5xd6" + "+9^299" * 165,
    "an error with every cure tried": "1*" * 30 + "2(3),4 d6 [5]+кh*1,5",
}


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
            start = children_cpu()
            subprocess.check_output([sys.executable, "-m", "bot", "roll", "2d6"], cwd=ROOT, env=environment)
            runs.append((children_cpu() - start) * 1e3)
    taken = statistics.median(runs)
    met = taken < TERMINAL_TARGET_MS
    print(f"\ndicedon roll 2d6: {taken:.0f} ms  target {TERMINAL_TARGET_MS}: {verdict(met)}")


def time_dearest() -> None:
    from bot.dice import NotationError
    from bot.dice.choices import read_options
    from bot.dice.initiative import roll_initiative
    from bot.dice.panel import read_panel
    from bot.dice.rolling import roll_message
    from bot.i18n import translator
    from bot.telegram.dice.error_wording import error_message
    from bot.telegram.dice.result_wording import full_form

    def answer(text: str) -> object:
        try:
            return full_form(roll_message(text))
        except NotationError as error:
            return error_message(error, text, translator("en"))

    work: dict[str, Callable[[], object]] = {
        name: partial(answer, text) for name, text in DEAREST_ROLLS.items()
    }
    work["100 options"] = partial(read_options, "\n".join(f"{n}. {'گ' * 35}" for n in range(100)))
    work["12 buttons of 400 dice"] = partial(read_panel, ";".join(["A: 4x100d999"] * 12))
    work["40 tied combatants"] = partial(roll_initiative, ",".join(["Ann 25d1"] * 40))
    print(f"\n{'dearest input, text to reply':<36}{'ms':>6}")
    times = {
        name: statistics.median(cpu_seconds(job, 1) for _ in range(ROUNDS)) * 1e3
        for name, job in work.items()
    }
    for name, milliseconds in times.items():
        print(f"{name:<36}{milliseconds:>6.1f}")
    print(f"{'':<44}target {DEAREST_TARGET_MS}: {verdict(max(times.values()) < DEAREST_TARGET_MS)}")


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


if __name__ == "__main__":
    if sys.argv[1:]:
        serve(sys.argv[1])
    else:
        compare()
        time_terminal()
        time_dearest()
