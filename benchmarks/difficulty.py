"""How well a deal's difficulty agrees with the medal points that the search misses on it.

The search's games take some seconds a deal, so they are kept in a file, and a stopped run resumes.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, quantiles

from tqdm import tqdm

from regicide_engine import Deal
from regicide_engine.saving import save
from regicide_solver.analysis import Analyst, Budget, FairPlay

LONG_PLAY = Budget(node_limit=0, fair_games=60, fair_simulations=60)
HARD, GOLD, RESAMPLES = 80, 3, 1000


def fair_play(analyst: Analyst, seed: int, budget: Budget) -> FairPlay:
    fair = analyst.analyze(Deal(seed), budget=budget).fair_play
    assert fair is not None
    return fair


def points_missed(analyst: Analyst, seeds: range, path: Path) -> list[float]:
    kept: dict[str, float] = json.loads(path.read_bytes()) if path.exists() else {}
    for seed in tqdm([seed for seed in seeds if str(seed) not in kept], unit="deal", disable=None):
        kept[str(seed)] = GOLD - fair_play(analyst, seed, LONG_PLAY).medal_points
        save(path, json.dumps(kept).encode())
    return [kept[str(seed)] for seed in seeds]


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float:
    """Spearman's, in which tied values share their mean rank."""

    def ranks(values: Sequence[float]) -> list[float]:
        rising = sorted(values)
        return [rising.index(value) + rising.count(value) / 2 for value in values]

    return correlation(*map(ranks, zip(*pairs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file for the search's results")
    parser.add_argument("--deals", type=int, default=200, help="(default: %(default)s)")
    parser.add_argument("--first-seed", type=int, default=1001, help="(default: %(default)s)")
    parser.add_argument("--fair-games", type=int, nargs="+", default=(200, 40), metavar="N")
    args = parser.parse_args()
    analyst, seeds = Analyst(), range(args.first_seed, args.first_seed + args.deals)
    missed, dice = points_missed(analyst, seeds, args.results), random.Random(0)
    print(f"{missed.count(0)} of {len(seeds)} deals never missed Gold")
    for games in args.fair_games:
        budget = Budget(node_limit=0, fair_games=games)
        ranks = [round(fair_play(analyst, n, budget).difficulty_percentile, 1) for n in seeds]
        pairs = list(zip(ranks, missed, strict=True))
        resampled = (rank_correlation(dice.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES))
        low, *_, high = quantiles(resampled, n=40)
        print(
            f"{games} games: rank correlation {rank_correlation(pairs):.3f} ({low:.2f} to "
            f"{high:.2f}); at most {max(Counter(ranks).values())} deals share a value; "
            f"{sum(rank > HARD and not points for rank, points in pairs)} of "
            f"{sum(rank > HARD for rank in ranks)} above {HARD} never missed Gold"
        )


if __name__ == "__main__":
    main()
