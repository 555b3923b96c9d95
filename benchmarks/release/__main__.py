"""Compares this checkout with one of a release: its Gold rates, or a hint's cost to its server."""

import argparse
import os
from pathlib import Path

from benchmarks.release import cost, gold
from benchmarks.release.checkouts import HERE, release_in
from benchmarks.release.gold import Line

NOW, RELEASE = "now", "release"
GAPS = (
    (Line(NOW, 1), Line(RELEASE, 4)),
    (Line(NOW, 4), Line(RELEASE, 4)),
    (Line(NOW, 5), Line(RELEASE, 20)),
    (Line(NOW, 20), Line(RELEASE, 20)),
    (Line(NOW, 100), Line(NOW, 20)),
)
COST_ROUNDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("gold", "cost"))
    parser.add_argument("release", type=release_in, help="a checkout that has been set up")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--most-millis", type=int, default=100, help="leave out longer searches")
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("gold.jsonl"), help="resumes a run")
    args = parser.parse_args()
    if args.measure == "cost":
        print(cost.compare(args.release, COST_ROUNDS))
        return
    gaps = [gap for gap in GAPS if max(line.millis for line in gap) <= args.most_millis]
    lines = sorted({line for gap in gaps for line in gap})
    seeds = range(args.first_seed, args.first_seed + args.games)
    games = gold.play({NOW: HERE, RELEASE: args.release}, lines, seeds, args.threads, args.out)
    print(*(gold.describe(line, games[line]) for line in lines), sep="\n")
    print(*(gold.describe_gap(*gap, games) for gap in gaps), sep="\n")


if __name__ == "__main__":
    main()
