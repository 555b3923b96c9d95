"""Rebuild the table behind the difficulty percentile. Run it whenever the solo weights change."""

import argparse
import hashlib
import json

from tqdm import tqdm

from regicide_engine import Deal, Game
from regicide_engine.game import world_of
from regicide_solver.analysis.difficulty import FORMAT_VERSION, SOLO_WEIGHTS, TABLE
from regicide_solver.analysis.fair_play import Tally, network_games
from regicide_solver.network.files import load_weights

FIRST_SEED = 2**40
"""Far from the seeds that people type and that the documents report on."""


def deals_by_gold(seeds: range, games: int) -> list[int]:
    network, deals = load_weights(SOLO_WEIGHTS).network, [0] * (games + 1)
    for seed in tqdm(seeds, unit="deal", disable=None):
        tally = Tally()
        list(network_games(network, world_of(Game(Deal(seed))), games, tally))
        deals[tally.wins[0]] += 1
    return deals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="(default: %(default)s)")
    parser.add_argument("--games", type=int, default=50, help="each (default: %(default)s)")
    args = parser.parse_args()
    if min(args.deals, args.games) < 1:
        parser.error("--deals and --games must be at least 1")
    table = {
        "version": FORMAT_VERSION,
        "weights_sha256": hashlib.sha256(SOLO_WEIGHTS.read_bytes()).hexdigest(),
        "first_seed": FIRST_SEED,
        "deals_by_gold": deals_by_gold(range(FIRST_SEED, FIRST_SEED + args.deals), args.games),
    }
    TABLE.write_text(json.dumps(table) + "\n")


if __name__ == "__main__":
    main()
