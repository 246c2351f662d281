"""`make bench`: every benchmark of speed, one after another. docs/performance.md has the method."""

import subprocess
import sys

RUNS = [
    "roller",
    "overhead",
    "step",
    "stalls",
    "messages",
    "experts speed",
    "solo",
    "quantum",
    "load",
    "load --postgres",
    "load --games 1000 10000 --seconds 60",
]

for run in RUNS:
    module, *arguments = run.split()
    print(f"\n== python -m benchmarks.{run}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}", *arguments], check=True)
