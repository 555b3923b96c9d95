"""Turns the search's estimates into the chances that advised play really has.

Simulations follow the network, but the advice searches at every move, so it does better than they
do: the more so the more of the game is left, and the longer it searches. The correction is a shift
of the log-odds, fitted on games played by the search.
"""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from regicide_engine.kernel.constants import ENEMIES

LEAST_CHANCE = 1e-4
"""An estimate keeps this far from 0 and 1, which stand for certainty."""
MOST_ODDS = math.log((1 - LEAST_CHANCE) / LEAST_CHANCE)
TERMS = 5
_HALF_GAIN_SIMULATIONS, _FEW_SIMULATIONS = 40, 4
"""A search of this size gains about half of what a long one does. Under house rules the network
errs more, and much of the gain comes with the first few."""


class Kind(StrEnum):
    """The chances that each have a fit of their own."""

    WIN = "win"
    """To reach the objective."""
    HOUSE_RULES = "house_rules"
    """The same under house rules, where the search adds more to the network."""
    HOUSE_MEDAL = "house_medal"
    """As `MEDAL`, under house rules."""
    THRIFT = "thrift"
    """Not used. Files of format 1 hold it, for a search that never played for a Jester."""
    MEDAL = "medal"
    """To have a Jester to spare if the objective is reached."""
    RESCUE = "rescue"
    """To get the next medal down, if the one played for is missed."""


def log_odds(chance: float) -> float:
    """Of a chance that is not certain."""
    if LEAST_CHANCE < chance < 1 - LEAST_CHANCE:
        return math.log(chance / (1 - chance))
    return MOST_ODDS if chance > LEAST_CHANCE else -MOST_ODDS


def chance_of(odds: float) -> float:
    """The reverse of `log_odds`."""
    if -MOST_ODDS < odds < MOST_ODDS:
        return 1 / (1 + math.exp(-odds))
    return 1 - LEAST_CHANCE if odds > 0 else LEAST_CHANCE


def terms(odds: float, enemies_left: int, simulations: int) -> tuple[float, ...]:
    """The quantities that the shift of these log-odds is linear in."""
    left, gain = enemies_left / ENEMIES, simulations / (simulations + _HALF_GAIN_SIMULATIONS)
    early_gain = simulations / (simulations + _FEW_SIMULATIONS)
    return gain * left, gain * left * left, gain * left * odds, left * odds, early_gain * left


@dataclass(frozen=True, slots=True)
class Calibration:
    """For each kind of chance, coefficients of the `terms`. Those left out are 0."""

    coefficients: Mapping[Kind, tuple[float, ...]] = field(default_factory=dict)

    def chance(self, kind: Kind, estimate: float, enemies_left: int, simulations: int) -> float:
        """The chance to promise for something that is not certain."""
        shift, stretch = self.line(kind, enemies_left, simulations)
        return chance_of(shift + stretch * log_odds(estimate))

    def line(self, kind: Kind, enemies_left: int, simulations: int) -> tuple[float, float]:
        """What is added to the log-odds, and what they are first multiplied by."""
        fit = self.coefficients.get(kind, ())
        at_zero, at_one = (
            sum(map(operator.mul, fit, terms(odds, enemies_left, simulations)), 0.0)
            for odds in (0.0, 1.0)
        )
        return at_zero, 1 + at_one - at_zero
