"""How a deal's Gold rate in fair play ranks among random deals.

`python -m scripts.difficulty` rebuilds the table, and must be run when the solo weights change.
"""

import functools
import hashlib
import json
import math
from pathlib import Path

from regicide_solver.network.folder import weights_path

SOLO_WEIGHTS = weights_path(1)
TABLE = Path(__file__).with_name("difficulty.json")
FORMAT_VERSION = 1


@functools.cache
def data_digest() -> str:
    """Names the data that an analysis depends on: the solo network and the table."""
    return hashlib.sha256(SOLO_WEIGHTS.read_bytes() + TABLE.read_bytes()).hexdigest()[:12]


def percentile(gold: int, games: int) -> float:
    """The percentage of random deals that yield more Gold in as many games; ties count half.

    A few games scatter more than many, so both sides are cut to the same number, in every way.
    """
    compared = min(games, len(_reference()) - 1)
    chances = zip(_sample(gold, games, compared), _percentiles(compared), strict=True)
    return sum(chance * rank for chance, rank in chances)


@functools.cache
def _reference() -> list[int]:
    """How many of the table's deals gave Gold never, once, and so on up to every game."""
    deals: list[int] = json.loads(TABLE.read_bytes())["deals_by_gold"]
    return deals


@functools.cache
def _percentiles(games: int) -> list[float]:
    """For each count of Gold in this many games."""
    reference, deals = _reference(), [0.0] * (games + 1)
    for gold, weight in enumerate(reference):
        for count, chance in enumerate(_sample(gold, len(reference) - 1, games)):
            deals[count] += weight * chance
    return [100 * (sum(deals[n + 1 :]) + deals[n] / 2) / sum(deals) for n in range(games + 1)]


def _sample(gold: int, games: int, taken: int) -> list[float]:
    """The hypergeometric chance of each count of Gold among `taken` of the games."""
    ways = math.comb(games, taken)
    return [
        math.comb(gold, count) * math.comb(games - gold, taken - count) / ways
        for count in range(taken + 1)
    ]
