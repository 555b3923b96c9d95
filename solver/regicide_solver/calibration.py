"""Turns the search's estimate into the chance that advised play really wins.

Simulations follow the network, but the advice searches at every move, so it wins more often than
they do, and the more so the more of the game is left. The correction is a shift of the log-odds,
fitted on games played by the search.
"""

import math
from dataclasses import dataclass

from regicide_engine.kernel.constants import ENEMIES

LEAST_CHANCE = 1e-4
"""An estimate keeps this far from 0 and 1, which stand for certainty."""
TERMS = 3


def terms(estimate: float, enemies_left: int) -> tuple[float, tuple[float, ...]]:
    """The estimate's log-odds, and the quantities that the shift is linear in."""
    estimate = min(max(estimate, LEAST_CHANCE), 1 - LEAST_CHANCE)
    log_odds, left = math.log(estimate / (1 - estimate)), enemies_left / ENEMIES
    return log_odds, (left, left * left, left * log_odds)


@dataclass(frozen=True, slots=True)
class Calibration:
    """One coefficient for each of the `terms`. Zeros change nothing."""

    coefficients: tuple[float, ...] = (0.0,) * TERMS

    def chance(self, estimate: float, enemies_left: int) -> float:
        """The chance to promise for a move that leaves the game undecided."""
        log_odds, values = terms(estimate, enemies_left)
        log_odds += sum(c * value for c, value in zip(self.coefficients, values, strict=True))
        chance = (1 + math.tanh(log_odds / 2)) / 2
        return min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)
