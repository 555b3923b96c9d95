"""A default batch's time, and how well its difficulties agree with long fair play.

Long fair play is whole games by the search, on Hearts shuffles that no batch meets. They take a
second or two a deal, so they are kept in a file, and a stopped run resumes.
"""

import argparse
import csv
import json
import random
import sys
import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import correlation, fmean, quantiles

from tqdm import tqdm

from benchmarks.own_bot import processor_seconds
from regicide_engine import Deal, Game
from regicide_engine.game import spelt_out, world_of
from regicide_engine.kernel import entry
from regicide_engine.position.packing import listed_moves
from regicide_engine.position.view import view_of
from regicide_solver import Objective
from regicide_solver.network.skills import strongest
from regicide_solver.search.objectives import task_for
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.tuning import Tuning

GAMES, SIMULATIONS = 40, 40
SAFE = 0.01
"""With fewer medal points at risk, the network moves without a search."""
GOLD, RESAMPLES = 3, 1000


def points_missed(searcher: Searcher, deal: Deal, dice: random.Random) -> int:
    """In one game. It drives the search itself, since a whole hint takes twice as long."""
    game = Game(replace(deal, seed=dice.getrandbits(64)))
    world, task = world_of(game), task_for(view_of(game.position())[0], Objective.BEST_MEDAL)
    while moves := listed_moves(world.board, world.hands[0]):
        move = moves[0]
        if len(moves) > 1:
            entry.look(world, 0, task.seat_view)
            searcher.begin(strongest(1), task, moves, named=0, seed=dice.getrandbits(64))
            first = max(searcher.standings(), key=lambda row: row.score)
            is_safe = 1 + world.board.jesters_left - sum(first.prior) <= SAFE
            while searcher.simulations < SIMULATIONS and not (is_safe or searcher.is_decided):
                searcher.advance(1.0, SIMULATIONS)
            move = max(searcher.standings(), key=lambda row: row.score).move
        entry.play_move(world, move)
    return game.jesters_used if game.is_won else GOLD


def long_play(seeds: range, path: Path) -> list[float]:
    kept = dict(map(json.loads, path.read_text().splitlines() if path.exists() else ()))
    searcher = Searcher(Tuning())
    with path.open("a", buffering=1) as file:
        for seed in tqdm([seed for seed in seeds if seed not in kept], unit="deal", disable=None):
            deal, dice = spelt_out(Game(Deal(seed))), random.Random(f"long play of deal {seed}")
            kept[seed] = [points_missed(searcher, deal, dice) for _ in range(GAMES)]
            print(json.dumps([seed, kept[seed]]), file=file)
    return [fmean(kept[seed]) for seed in seeds]


def default_batch(python: str, seeds: range) -> tuple[list[float], float]:
    """Its difficulties, and its seconds on one core."""
    command = python, "-m", "regicide_cli", "analyze", "--workers", "1", "--seeds"
    with tempfile.TemporaryDirectory() as folder:
        processor_seconds(*command, "1-3", folder=folder)  # Fills any cache.
        spent = processor_seconds(*command, f"{seeds[0]}-{seeds[-1]}", "--out=a.csv", folder=folder)
        rows = csv.DictReader(Path(folder, "a.csv").read_text().splitlines())
    return [float(row["difficulty_percentile"]) for row in rows], spent


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float:
    """Spearman's, in which tied values share their mean rank."""

    def ranks(values: Sequence[float]) -> list[int]:
        rising = sorted(values)
        return [bisect_left(rising, value) + bisect_right(rising, value) for value in values]

    return correlation(*map(ranks, zip(*pairs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file for long fair play")
    parser.add_argument("--deals", type=int, default=500, help="(default: %(default)s)")
    parser.add_argument("--first-seed", type=int, default=5_000_001, help="(default: %(default)s)")
    parser.add_argument("--against", metavar="PYTHON", help="one with another release installed")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.deals)
    missed, dice = long_play(seeds, args.results), random.Random(0)
    best = rank_correlation([(each + dice.random() / 1000, each) for each in missed])
    print(f"{missed.count(0)} of {len(seeds)} deals never missed Gold; ties allow {best:.2f}")
    for python in filter(None, (sys.executable, args.against)):
        ranks, seconds = default_batch(python, seeds)
        pairs = list(zip(ranks, missed, strict=True))
        resampled = (rank_correlation(dice.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES))
        low, *_, high = quantiles(resampled, n=40)
        print(
            f"{python}: {1000 * seconds / len(seeds):.1f} ms a deal; "
            f"rank correlation {rank_correlation(pairs):.3f} ({low:.2f} to {high:.2f})"
        )


if __name__ == "__main__":
    main()
