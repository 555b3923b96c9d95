"""From the numbers of one search to a grade."""

import math
from typing import NamedTuple

from regicide_engine import Move, MoveKind
from regicide_engine.record.moment import Moment
from regicide_solver.advice import Recommendation
from regicide_solver.review.findings import Grade, Stake, medal_chances

LEAST_LOSS = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.08, Grade.INACCURACY: 0.03}
GREAT_LEAD = 0.05
"""How far a great move is ahead of the second best."""
NOISE_ERRORS = 2.0
"""A gap counts only beyond this many standard errors."""
COUNTED_MEDAL = 1 / 3
"""The weight of a medal point in a game that was played for any win."""
_MOST_WEIGHT = 5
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
    weight: float

    @property
    def gravity(self) -> float:
        """What a grade goes by."""
        return self.weight * self.lost if self.lost > self.noise else 0.0


def in_chance(
    stake: Stake, best: Recommendation, other: Recommendation, *, at_levels: bool
) -> Shortfall:
    """A weak table's chance is often low, and a few points are then a large share of it."""
    doubled = 2 * best.win_probability if at_levels else 1.0
    weight = 1 / min(max(doubled, 1 / _MOST_WEIGHT), 1.0)
    return Shortfall(stake, gap(best, other), noise(best, other), weight)


def in_medal_points(best: Recommendation, other: Recommendation, weight: float) -> Shortfall:
    """For a solo game."""
    ahead, behind = medal_chances(best.medals), medal_chances(other.medals)
    spread = _MEDAL_SPREAD * sum(chance * (1 - chance) for chance in (*ahead, *behind)) / 2
    error = math.sqrt(spread / (other.visits + _PRIOR_VISITS))
    lost = max(0.0, sum(ahead) - sum(behind))
    doubt = NOISE_ERRORS * error
    return Shortfall(Stake.MEDAL_POINTS, lost, max(doubt, lost * other.tied), weight)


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
    doubt = shortfall.weight * math.hypot(shortfall.noise, _UNSEEN * width)
    lost = shortfall.weight * (-shortfall.lost if played is best else shortfall.lost)
    return any(abs(lost - least) < doubt for least in LEAST_LOSS.values())


def grade_of_loss(shortfall: Shortfall) -> Grade:
    """For a move that is not the best."""
    errors = (grade for grade, least in LEAST_LOSS.items() if shortfall.gravity >= least)
    return next(errors, Grade.GOOD)


def grade_of_best(moment: Moment, best: Move, lead: Shortfall) -> Grade:
    """Whether the best move was also hard to find."""
    stands_out = min(lead.gravity, lead.lost) >= GREAT_LEAD
    return Grade.GREAT if stands_out and not _is_obvious(moment, best) else Grade.BEST


def _is_obvious(moment: Moment, move: Move) -> bool:
    """Whether a rule of thumb finds it: kill, hit hardest, refill the hand, or pay the least."""
    options = {other: moment.effects(other) for other in moment.legal_moves()}
    options = {other: effects for other, effects in options.items() if not effects.loses_game}
    if move not in options or len(options) < 3:
        return True
    if move.kind is MoveKind.DISCARD:
        paid = (_value(other) for other in options if other.kind is MoveKind.DISCARD)
        return _value(move) == min(paid)
    effects, every = options[move], options.values()
    if move.kind is MoveKind.FLIP_JESTER:
        return False
    return (
        effects.defeats_enemy
        or effects.damage == max(other.damage for other in every)
        or 0 < effects.cards_drawn == max(e.cards_drawn for e in every if e.damage)
    )


def _value(move: Move) -> int:
    return sum(card.value for card in move.cards)
