"""Prints one of the tables on whether the figures are true."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from benchmarks.cells import print_table
from benchmarks.truth import hints, house_rules, missing, rows
from benchmarks.truth.runs import Run

TABLES = {
    "listed": (rows.listed, 400),
    "blunders": (rows.blunders, 1000),
    "house-rules": (house_rules.first_move, 1000),
    "tavern": (missing.tavern, 1000),
    "headlines": (hints.headlines, 50),
    "steadiness": (hints.steadiness, 50),
    "faults": (hints.faults, 50),
}
"""Each with its usual number of deals."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.truth", description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--deals", type=int, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--workers", type=int, help="(default: one for each core)")
    args = parser.parse_args()
    table, deals = TABLES[args.table]
    with ProcessPoolExecutor(args.workers) as pool:
        print_table(
            table(Run(pool, range(args.first_seed, args.first_seed + (args.deals or deals))))
        )


if __name__ == "__main__":
    main()
