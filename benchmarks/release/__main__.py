"""Compares this checkout with one of a release: its win rates, or a hint's cost to its server."""

import argparse
import os
from pathlib import Path

from benchmarks.release import cost, rates
from benchmarks.release.checkouts import HERE, release_in
from benchmarks.release.rates import Line

COST_ROUNDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("rates", "cost"))
    parser.add_argument("release", type=release_in, help="a checkout that has been set up")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--millis", type=int, default=20, help="for each move")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--gold", action="store_true", help="play solo for Gold")
    parser.add_argument(
        "--by-turns", action="store_true", help="a regular player makes every second choice"
    )
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("rates.jsonl"), help="resumes a run")
    args = parser.parse_args()
    if args.measure == "cost":
        print(cost.compare(args.release, COST_ROUNDS))
        return
    sides = {"now": HERE, "release": args.release}
    now, release = (
        Line(side, args.millis, args.players, args.gold, args.by_turns) for side in sides
    )
    seeds = range(args.first_seed, args.first_seed + args.games)
    games = rates.play(sides, (now, release), seeds, args.threads, args.out)
    print(*(rates.describe(line, games[line]) for line in games), sep="\n")
    print(rates.describe_gap(now, release, games))


if __name__ == "__main__":
    main()
