"""Measures win rates, and redraws the tables and the plot of docs/benchmarks.md.

With no group named it only redraws, from the stored results. A stopped run goes on where it was.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks.strength import plots, results, tables
from benchmarks.strength.lines import (
    BASELINES,
    MEDAL_OBJECTIVES,
    TABLES,
    Line,
)
from benchmarks.strength.play import played
from regicide_cli.flags.arguments import whole_number
from regicide_cli.terminal import progress
from regicide_solver.arena.sides import Method

ROOT = Path(__file__).resolve().parents[2]
PAGE, IMAGES = ROOT / "docs/benchmarks.md", ROOT / "docs/images"
RESULTS, GAMES = Path(__file__).with_name("results.json"), ROOT / "runs/strength"
_NAMES = ("solo", "blurred", "silver", "gold", "two", "three", "four")


def groups(millis: int) -> dict[str, list[Line]]:
    timed = {method: 0 if method is Method.RANDOM else millis for method in BASELINES}
    each_table = {
        name: [replace(line, millis=millis)]
        for name, line in zip(_NAMES, TABLES.values(), strict=True)
    }
    return each_table | {
        "network": list(TABLES.values()),
        "tables": [replace(line, millis=millis) for line in TABLES.values()],
        "medals": [Line(objective=objective, millis=millis) for objective in MEDAL_OBJECTIVES],
        "baselines": [
            Line(method=m, millis=each) for m, each in timed.items() if m is not Method.PEER
        ],
        "peer": [Line(method=Method.PEER, millis=millis)],
    }


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GROUP", help=", ".join(groups(0)))
    for flag, default, meaning in (
        ("--games", 1000, "for each line"),
        ("--millis", tables.HEADLINE_MILLIS, "a move, where the group does not fix it"),
        ("--workers", os.cpu_count() or 1, "processes; each needs a core to itself"),
    ):
        text = f"{meaning} (default: {default})"
        parser.add_argument(flag, type=whole_number(1, 10**6), default=default, help=text)
    parser.add_argument("--machine", help="its processor's name, which heads the tables")
    parser.add_argument("--no-redraw", action="store_true", help="only store the results")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in groups(0)]:
        parser.error(f"no group is named {unknown[0]!r}; choose from {', '.join(groups(0))}")
    if args.names and not args.machine:
        parser.error('name the machine that measures, as in --machine "AMD Zen 3"')
    return args


def measure(line: Line, games: int, machine: str, pool: ProcessPoolExecutor) -> None:
    found = []
    with progress.counter("games", games) as show:
        for game in played(line, games, GAMES, pool):
            found.append(game)
            show(len(found))
    summary = results.summarise(line, found, machine)
    results.save(RESULTS, results.load(RESULTS) | {line: summary})
    print(f"{line.key}: {summary.rate.value:.1%}, {summary.millis_per_move:.1f} ms", flush=True)


def main() -> None:
    args = parse_arguments()
    with ProcessPoolExecutor(args.workers) as pool:
        for name in args.names:
            for line in groups(args.millis)[name]:
                measure(line, args.games, args.machine, pool)
    if not args.no_redraw:
        stored = results.load(RESULTS)
        PAGE.write_text(tables.filled(PAGE.read_text(encoding="utf-8"), stored), encoding="utf-8")
        plots.draw_reliability(stored, IMAGES / "reliability.png")


if __name__ == "__main__":
    main()
