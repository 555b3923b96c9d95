"""Which moves of a decision to compare next."""

import math

from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array

NO_MOVE = -1


@compiled
def leader(scores: Array[float], count: int) -> int:
    """The first of the best-scored moves."""
    best = 0
    for i in range(1, count):
        if scores[i] > scores[best]:
            best = i
    return best


@compiled
def upper_bound(score: float, trials: float, doubt: float) -> float:
    """The most that a move may plausibly be worth, as in UCB1."""
    return score + doubt / math.sqrt(trials)
