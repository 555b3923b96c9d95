"""Rebuild the table behind the difficulty percentile. Run it whenever the solo weights change."""

import argparse
import hashlib
import json

from tqdm import tqdm

from regicide_engine import Rules
from regicide_solver.analysis.difficulty import FIRST_SEED, FORMAT_VERSION, SOLO_WEIGHTS, TABLE
from regicide_solver.analysis.scales import measure_deal


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="(default: %(default)s)")
    parser.add_argument("--games", type=int, default=200, help="each (default: %(default)s)")
    args = parser.parse_args()
    if min(args.deals, args.games) < 1:
        parser.error("--deals and --games must be at least 1")
    hardships: dict[int, float] = {}
    for number in tqdm(range(args.deals), unit="deal", disable=None):
        list(measure_deal(number, Rules(), False, args.games, hardships))
    table = {
        "version": FORMAT_VERSION,
        "weights_sha256": hashlib.sha256(SOLO_WEIGHTS.read_bytes()).hexdigest(),
        "first_seed": FIRST_SEED,
        "hardships": [round(each, 5) for each in sorted(hardships.values())],
    }
    TABLE.write_text(json.dumps(table) + "\n")


if __name__ == "__main__":
    main()
