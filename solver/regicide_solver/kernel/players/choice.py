"""A model player's move. It is given a view and never the world, so it cannot peek."""

import math

from regicide_engine.kernel.maths import log
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.shuffle import split_mix, uniform
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.net.evaluator import Evaluator, try_move, value_moves
from regicide_solver.kernel.net.layers import WIN, Network
from regicide_solver.kernel.players.dice import gumbel
from regicide_solver.kernel.players.material import costs_a_jester, material
from regicide_solver.kernel.players.styles import Styles

_JESTER_COST = 1e4
"""Above any other gap in score: a model flips a solo Jester only when it must."""
_GAME_COST = 1e6
_LAPSE_ROLL = -1


@compiled
def model_choice(styles: Styles, network: Network, view: SeatView, evaluator: Evaluator) -> int:
    """The index of the move that the viewer's seat takes from `evaluator.legal`.

    The rolls follow from the board, so two lines of one sampled world meet the same slips.
    """
    if evaluator.legal.count == 1:
        return 0
    if _sight(styles, view) > 0:
        value_moves(network, view, evaluator)
    return choose_valued(styles, view, evaluator)


@compiled
def choose_valued(styles: Styles, view: SeatView, evaluator: Evaluator) -> int:
    """The same, once the evaluator holds the network's values."""
    legal, seat = evaluator.legal, view.seat
    seed, sight = _seed_of(styles, view), _sight(styles, view)
    best, best_score = 0, -math.inf
    for i in range(legal.count):
        score = styles.noise[seat] * gumbel(uniform(seed, legal.moves[i]))
        score += _score(styles, view, evaluator, i, sight)
        if score > best_score:
            best, best_score = i, score
    return best


@compiled
def _sight(styles: Styles, view: SeatView) -> float:
    is_alert = uniform(_seed_of(styles, view), _LAPSE_ROLL) >= styles.lapses[view.seat]
    return styles.sight[view.seat] * is_alert


@compiled
def _seed_of(styles: Styles, view: SeatView) -> Unsigned:
    board = view.board
    moment = split_mix(split_mix(styles.dice.seed, board.castle), board.table)
    return split_mix(moment, 2 * view.hands[view.seat] + board.paying)


@compiled
def _score(styles: Styles, view: SeatView, evaluator: Evaluator, index: int, sight: float) -> float:
    move, after, outcome = evaluator.legal.moves[index], evaluator.after, evaluator.outcome
    if not try_move(view, move, evaluator):
        return _GAME_COST if is_won(after) else -_GAME_COST
    score = material(view, move, after, outcome, styles.worths[view.seat])
    if sight > 0:
        chance = float(evaluator.estimates[index, WIN])
        score += sight * log(chance / (1 - chance))
    return score - _JESTER_COST * costs_a_jester(view, move, after, outcome)
