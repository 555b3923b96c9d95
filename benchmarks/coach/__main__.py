"""Prints one of the coach's tables."""

import argparse

from benchmarks.cells import print_table
from benchmarks.coach import findings, puzzles, waits

TABLES = {
    "habits": findings.habits,
    "levels": findings.levels,
    "puzzles": puzzles.soundness,
    "time": waits.waits,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coach", description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--players", type=int, choices=(1, 2, 3, 4), default=1)
    parser.add_argument("--trials", type=int, default=20, help="of ten games each, for each row")
    parser.add_argument("--deals", type=int, default=400, help="to measure a player's real rate")
    parser.add_argument("--puzzles", type=int, default=200, help="to check")
    parser.add_argument("--simulations", type=int, default=50_000, help="to check a puzzle")
    parser.add_argument("--own", action="store_true", help="check own errors, not the bank")
    args = parser.parse_args()
    print_table(TABLES[args.table](args))


if __name__ == "__main__":
    main()
