"""Deal analysis against its targets: verdicts, speed, and how a batch scales.

Each figure comes from whole runs of `regicide analyze`, start-up included. Use an idle machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.load.figures import Figure

FIRST_SEED = 1_000_001
"""Past the seeds of docs/winnable.md."""
OPEN_CARDS = ("--fair-games", "0", "--millis", "1000")
REPEATABLE = ("--nodes", "2000000")
GROWTH = 10
_KIB_PER_MB = 1024


@dataclass(frozen=True, slots=True)
class Run:
    summary: dict[str, Any]
    rows: list[str]
    seconds: float
    megabytes: float
    """The peak of its largest process."""


def batch(deals: int, workers: int, budget: tuple[str, ...]) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        out, seeds = Path(folder, "deals.csv"), f"{FIRST_SEED}-{FIRST_SEED + deals - 1}"
        flags = ("--seeds", seeds, "--workers", str(workers), "--out", str(out), "--json", *budget)
        began = time.perf_counter()
        with subprocess.Popen(
            (sys.executable, "-m", "regicide_cli", "analyze", *flags), stdout=subprocess.PIPE
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds, (printed, _) = time.perf_counter() - began, process.communicate()
        if status:
            raise SystemExit("the batch failed")
        rows = sorted(out.read_text(encoding="utf-8").splitlines())
    return Run(json.loads(printed), rows, seconds, usage.ru_maxrss / _KIB_PER_MB)


def verdicts(deals: int) -> Iterator[Figure]:
    run = batch(deals, 1, OPEN_CARDS)
    settled = deals - run.summary["verdicts"]["unknown"]
    yield Figure("deals with a verdict, at most 1 s each", 100 * settled / deals, "%", least=99.9)
    proved = 100 * run.summary["medal_is_best"] / deals
    yield Figure("deals with their best medal proved", proved, "%", least=98)
    yield Figure("mean time of a deal on one core", 1000 * run.seconds / deals, "ms", most=50)


def scaling(deals: int) -> Iterator[Figure]:
    few = batch(max(deals // GROWTH, 1), 1, REPEATABLE)
    one, two = (batch(deals, workers, REPEATABLE) for workers in (1, 2))
    yield Figure("deals a second on one core", deals / one.seconds)
    yield Figure("two cores, against one", one.seconds / two.seconds, "x", least=1.8)
    yield Figure("rows that differ between them", len(set(one.rows) ^ set(two.rows)), most=0)
    yield Figure("time, for ten times the deals", one.seconds / few.seconds, "x", most=11)
    yield Figure("memory, for ten times the deals", one.megabytes / few.megabytes, "x", most=1.05)
    yield Figure("memory of one process", one.megabytes, "MB")


PARTS = {"verdicts": verdicts, "scaling": scaling}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--deals", type=int, default=3000, help="(default: %(default)s)")
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    missed = False
    for name in [args.only] if args.only else PARTS:
        print(name, flush=True)
        for figure in PARTS[name](args.deals):
            print(figure, flush=True)
            missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
