"""From the numbers of one search to a grade."""

from regicide_engine import Move, MoveKind
from regicide_engine.record.moment import Moment
from regicide_solver.advice import Recommendation
from regicide_solver.review.findings import Grade

LEAST_LOSS = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.08, Grade.INACCURACY: 0.03}
GREAT_LEAD = 0.05
"""How far a great move is ahead of the second best."""
NOISE_ERRORS = 2.0
"""A gap counts only beyond this many standard errors."""


def gap(best: Recommendation, other: Recommendation) -> float:
    """The chance that `other` gives up. Playing for medals, the best may not have the most."""
    return max(0.0, best.win_probability - other.win_probability)


def noise(best: Recommendation, other: Recommendation) -> float:
    """The largest gap to the best move that sampling could explain."""
    if other.win_range.low == other.win_range.high:  # Then all the doubt is about the best move.
        return best.win_probability - best.win_range.low
    return min(1.0, NOISE_ERRORS * other.gap_error)


def grade_of_loss(loss: float, noise: float) -> Grade:
    """For a move that is not the best."""
    errors = (grade for grade, least in LEAST_LOSS.items() if loss >= least and loss > noise)
    return next(errors, Grade.GOOD)


def grade_of_best(moment: Moment, best: Recommendation, second: Recommendation) -> Grade:
    """Whether the best move was also hard to find."""
    lead = gap(best, second)
    stands_out = lead >= GREAT_LEAD and lead > noise(best, second)
    return Grade.GREAT if stands_out and not _is_obvious(moment, best.move) else Grade.BEST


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
