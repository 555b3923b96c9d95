"""Prints one of the tables of docs/levels.md."""

import argparse

from benchmarks.cells import print_table
from benchmarks.levels import ranges, rates, reviews
from benchmarks.levels.strangers import STRANGERS

TABLES = {
    "named": (rates.named, 2000),
    "promises": (rates.promises, 2000),
    "medals": (rates.medals, 2000),
    "estimates": (reviews.estimates, 100),
    "steadiness": (ranges.steadiness, 150),
}
"""Each with its usual number of deals."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.levels", description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--deals", type=int, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--players", type=int, nargs="+", choices=(1, 2, 3, 4), default=(1, 2, 4))
    parser.add_argument("--kinds", nargs="+", choices=(rates.MODELS, *STRANGERS))
    parser.add_argument("--simulations", type=int, default=24, help="for promises and steadiness")
    parser.add_argument("--millis", type=int, default=5, help="for medals")
    args = parser.parse_args()
    rows, deals = TABLES[args.table]
    args.seeds = range(args.first_seed, args.first_seed + (args.deals or deals))
    print_table(rows(args))


if __name__ == "__main__":
    main()
