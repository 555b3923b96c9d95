"""How a deal's hardship in fair play ranks among random deals.

`python -m scripts.difficulty` rebuilds the table, and must be run when the shipped weights change.
"""

import bisect
import functools
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from regicide_solver.network.folder import models_path
from regicide_solver.stats import Interval, mean_interval

TABLE = Path(__file__).with_name("difficulty.json")
FORMAT_VERSION = 3
FIRST_SEED = 2**40
"""Of the deals that are ranked against. Far from those that people type."""
_FEWEST_GAMES_FOR_A_RANGE = 10
_WIDEST_SETTLED_RANGE = 24
"""In percentiles."""

Scale = Sequence[float]
"""The mean hardships of random deals, rising."""


@functools.cache
def data_digest() -> str:
    """Names the open-card search's network and the table, which names those of fair play."""
    return hashlib.sha256(models_path(1).read_bytes() + TABLE.read_bytes()).hexdigest()[:12]


@functools.cache
def official_scale(players: int) -> Scale:
    """For the official rules and players who count cards."""
    scale: Scale = json.loads(TABLE.read_bytes())["hardships"][players - 1]
    return scale


def percentile(hardships: Sequence[float], scale: Scale) -> Interval:
    """Of a deal whose games had these hardships."""
    mean = mean_interval(hardships)
    if len(hardships) < _FEWEST_GAMES_FOR_A_RANGE:
        return Interval(rank(mean.value, scale), 0.0, 100.0)
    return Interval(*(rank(each, scale) for each in (mean.value, mean.low, mean.high)))


def needs_more_games(hardships: Sequence[float], scale: Scale) -> bool:
    """Whether there are enough games to tell that the percentile is unsure."""
    if len(hardships) < _FEWEST_GAMES_FOR_A_RANGE:
        return False
    found = percentile(hardships, scale)
    return found.high - found.low > _WIDEST_SETTLED_RANGE


def rank(hardship: float, scale: Scale) -> float:
    """From 0 to 100. It runs evenly between the scale's deals, and ties count half."""
    below, upto = bisect.bisect_left(scale, hardship), bisect.bisect_right(scale, hardship)
    place = (below + upto) / 2
    if 0 < below == upto < len(scale):
        place += (hardship - scale[below - 1]) / (scale[below] - scale[below - 1]) - 0.5
    return 100 * place / len(scale)
