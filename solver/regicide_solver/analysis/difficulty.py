"""How a deal's hardship in fair play ranks among random deals.

`python -m scripts.difficulty` rebuilds the table, and must be run when the solo weights change.
"""

import bisect
import functools
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from regicide_solver.network.folder import models_path
from regicide_solver.stats import Interval, mean_interval

SOLO_WEIGHTS = models_path(1)
TABLE = Path(__file__).with_name("difficulty.json")
FORMAT_VERSION = 2
FIRST_SEED = 2**40
"""Of the deals that are ranked against. Far from those that people type."""
_FEWEST_GAMES_FOR_A_RANGE, _FEWEST_GAMES_FOR_A_SEARCH = 10, 100
_HARD, _OVERRULED_SPAN = 79, 6
"""In percentiles."""

Scale = Sequence[float]
"""The mean hardships of random deals, rising."""


@functools.cache
def data_digest() -> str:
    """Names the data that an analysis depends on: the solo network and the table."""
    return hashlib.sha256(SOLO_WEIGHTS.read_bytes() + TABLE.read_bytes()).hexdigest()[:12]


@functools.cache
def official_scale() -> Scale:
    """For the official rules and a player who counts cards."""
    scale: Scale = json.loads(TABLE.read_bytes())["hardships"]
    return scale


def percentile(hardships: Sequence[float], scale: Scale) -> Interval:
    """Of a deal whose games had these hardships."""
    mean = mean_interval(hardships)
    if len(hardships) < _FEWEST_GAMES_FOR_A_RANGE:
        return Interval(_rank(mean.value, scale), 0.0, 100.0)
    return Interval(*(_rank(each, scale) for each in (mean.value, mean.low, mean.high)))


def needs_a_second_opinion(rank: Interval, games: int) -> bool:
    """Now and then all the networks share a slip that a search sees through."""
    return rank.value > _HARD and games >= _FEWEST_GAMES_FOR_A_SEARCH


def overruled(rank: Interval) -> Interval:
    """For such a deal, if the search won Gold every time. It goes just below the hard ones."""
    return Interval(_HARD - _OVERRULED_SPAN * (100 - rank.value) / (100 - _HARD), 0.0, rank.high)


def _rank(hardship: float, scale: Scale) -> float:
    """Runs evenly between the scale's deals. Ties count half."""
    below, upto = bisect.bisect_left(scale, hardship), bisect.bisect_right(scale, hardship)
    place = (below + upto) / 2
    if 0 < below == upto < len(scale):
        place += (hardship - scale[below - 1]) / (scale[below] - scale[below - 1]) - 0.5
    return 100 * place / len(scale)
