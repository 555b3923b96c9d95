"""Rebuild the table behind the difficulty percentile. Run it whenever the weights change."""

import hashlib
import json

from tqdm import tqdm

from regicide_solver.analysis import Conditions
from regicide_solver.analysis.difficulty import FIRST_SEED, FORMAT_VERSION, TABLE
from regicide_solver.analysis.scales import measure_deal
from regicide_solver.network.folder import weights_path

DEALS_BY_PLAYERS = {1: 1200, 2: 300, 3: 300, 4: 300}
GAMES = 40


def weights_digests() -> list[str]:
    paths = map(weights_path, DEALS_BY_PLAYERS)
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]


def scale(players: int, deals: int) -> list[float]:
    means: dict[int, float] = {}
    for number in tqdm(range(deals), unit="deal", disable=None):
        list(measure_deal(number, Conditions(players=players), GAMES, means))
    return [round(each, 5) for each in sorted(means.values())]


def main() -> None:
    table = {
        "version": FORMAT_VERSION,
        "weights_sha256": weights_digests(),
        "first_seed": FIRST_SEED,
        "hardships": [scale(*each) for each in DEALS_BY_PLAYERS.items()],
    }
    TABLE.write_text(json.dumps(table) + "\n")


if __name__ == "__main__":
    main()
