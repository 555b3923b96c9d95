"""From the numbers of one search to a grade."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from regicide_engine import Move, Position
from regicide_solver.advice import Objective, Recommendation
from regicide_solver.reasons.obvious import obvious_move
from regicide_solver.review.findings import Grade, Stake, medal_chances

LEAST_LOSS = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.08, Grade.INACCURACY: 0.03}
GREAT_LEAD = 0.05
"""How far a great move is ahead of the second best."""
NOISE_ERRORS = 2.0
"""A gap counts only beyond this many standard errors."""
_UNSEEN = 0.3
"""The share of a move's range by which a longer search may change its gap to the others."""
_MEDAL_SPREAD, _PRIOR_VISITS = 0.15, 6
"""The variance of one simulation's gap in a medal's chance, as a share of p(1 - p); and how many
simulations the network's opinion is worth."""


class Shortfall(NamedTuple):
    """How far a move is behind the best one."""

    stake: Stake
    lost: float
    noise: float

    @property
    def gravity(self) -> float:
        """What a grade goes by: the loss in whole points, as it is printed."""
        return round(self.lost, 2) if self.lost > self.noise else 0.0


def in_chance(objective: Objective, best: Recommendation, other: Recommendation) -> Shortfall:
    return Shortfall(Stake[objective.name], gap(best, other), noise(best, other))


def in_medals(best: Recommendation, other: Recommendation) -> Iterator[Shortfall]:
    """For each medal of a solo game. What the move gains in one makes up for a loss in another."""
    stakes, total = (Stake.GOLD, Stake.SILVER, Stake.WIN), medal_points_lost(best, other)
    chances = zip(stakes, medal_chances(best.medals), medal_chances(other.medals), strict=True)
    for stake, ahead, behind in chances:
        spread = _MEDAL_SPREAD * max(ahead * (1 - ahead) + behind * (1 - behind), 0.0) / 2
        doubt = NOISE_ERRORS * math.sqrt(spread / (other.visits + _PRIOR_VISITS))
        lost = min(max(0.0, ahead - behind), total)
        yield Shortfall(stake, lost, max(doubt, lost * other.tied))


def medal_points_lost(best: Recommendation, other: Recommendation) -> float:
    return max(0.0, sum(medal_chances(best.medals)) - sum(medal_chances(other.medals)))


def gap(best: Recommendation, other: Recommendation) -> float:
    """The chance that `other` gives up. Playing for medals, the best may not have the most."""
    return max(0.0, best.win_probability - other.win_probability)


def noise(best: Recommendation, other: Recommendation) -> float:
    """The largest gap to the best move that sampling could explain."""
    if other.win_range.low == other.win_range.high:  # Then all the doubt is about the best move.
        return best.win_probability - best.win_range.low
    return min(1.0, NOISE_ERRORS * other.gap_error)


def is_open(shortfall: Shortfall, played: Recommendation, best: Recommendation) -> bool:
    """Whether a longer search may change the grade. The best move's shortfall is its rival's."""
    width = played.win_range.high - played.win_range.low
    doubt = math.hypot(shortfall.noise, _UNSEEN * width)
    lost = -shortfall.lost if played is best else shortfall.lost
    return any(abs(lost - least) < doubt for least in LEAST_LOSS.values())


def grade_of_loss(shortfall: Shortfall) -> Grade:
    """For a move that is not the best."""
    errors = (grade for grade, least in LEAST_LOSS.items() if shortfall.gravity >= least)
    return next(errors, Grade.GOOD)


def grade_of_best(position: Position, best: Move, lead: Shortfall) -> Grade:
    """Whether the best move was also hard to find."""
    is_great = lead.gravity >= GREAT_LEAD and best != obvious_move(position)
    return Grade.GREAT if is_great else Grade.BEST
