"""Runs seeds of the fault simulation until the bot has crashed so many times. See docs/guarantees.md."""

import argparse
import gc
import itertools
import sys
import time
import traceback
from collections import Counter

from tests.simulation.run import scenario_of, simulate


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crashes", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the seed to begin with")
    parser.add_argument("--seed", type=int, nargs="+", help="only these, to replay a failure")
    arguments = parser.parse_args()
    gc.freeze()
    totals, failed = Counter[str](), []
    for seed in arguments.seed or itertools.count(arguments.first):
        try:
            outcome = simulate(seed)
        except Exception:
            traceback.print_exc()
            print(f"seed {seed}, {scenario_of(seed)}: FAILED. Replay it with --seed {seed}", flush=True)
            failed.append(seed)
        else:
            totals += outcome.counts
            crashes = outcome.counts["crashes"]
            print(f"seed {seed}, {scenario_of(seed)}: {crashes} crashes, {outcome.digest}", flush=True)
        if not arguments.seed and (totals["crashes"] >= arguments.crashes or len(failed) >= 10):
            break
    for name, count in [*sorted(totals.items()), ("seconds of CPU", round(time.process_time()))]:
        print(f"  {name:<32}{count:>8}")
    print(f"Failed seeds: {failed}" if failed else "Every guarantee held.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
