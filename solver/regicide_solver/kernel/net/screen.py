"""The screen: a tiny network that tells at a glance which moves are worth a full pass."""

import math

from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import is_won, kept_cards
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.net.evaluator import Evaluator, describe_table, try_move, value_surveyed
from regicide_solver.kernel.net.features import describe_tavern, glance_at_move
from regicide_solver.kernel.net.inputs import Features
from regicide_solver.kernel.net.layers import FIRST_LAYER_SCALE, Network
from regicide_solver.kernel.net.outlook import survey
from regicide_solver.kernel.net.vectors import Vector, as_floats, at_least, dot, filled, plus, row

_FEWEST_TO_SCREEN = 2


@compiled
def value_likely_moves(
    network: Network, view: SeatView, evaluator: Evaluator, window: float
) -> int:
    """As `value_moves`, after taking the moves that are unlikely to be best out of the list.

    A move stays if its log-odds of being best are within `window` of the favourite's.
    """
    legal, scores = evaluator.legal, evaluator.scores
    survey(view, evaluator.outlook)
    if network.depth and legal.count >= _FEWEST_TO_SCREEN:
        shared, top = shared_screen_sums(network, view, evaluator), -math.inf
        for i in range(legal.count):
            if glance(view, legal.moves[i], evaluator):
                scores[i] = screen_score(network, screen_sums(network, evaluator, shared))
            else:
                scores[i] = math.inf if is_won(evaluator.after) else -math.inf
            top = max(top, scores[i])
        kept = 0
        for i in range(legal.count):
            legal.moves[kept] = legal.moves[i]
            kept += scores[i] >= top - window
        legal.count = kept
    return value_surveyed(network, view, evaluator)


@compiled
def shared_screen_sums(network: Network, view: SeatView, evaluator: Evaluator) -> Vector:
    """Leaves the decision's inputs in `evaluator.features`. The tavern is as before any draw."""
    evaluator.features.count = 0
    describe_table(view, evaluator, evaluator.features)
    describe_tavern(view, evaluator.outlook, 0, evaluator.features)
    return screen_sums(network, evaluator, filled(row(network.screen_first, 0), 0))


@compiled
def glance(view: SeatView, move: int, evaluator: Evaluator) -> bool:
    """Puts the move's inputs in `evaluator.features`, unless it ends the game."""
    if not try_move(view, move, evaluator):
        return False
    out: Features = evaluator.features
    out.count, kept = 0, kept_cards(view.hands[view.seat], move)
    for_medals = evaluator.goal.for_medals
    glance_at_move(
        view, evaluator.outlook, evaluator.after, evaluator.outcome, kept, for_medals, out
    )
    return True


@compiled
def screen_sums(network: Network, evaluator: Evaluator, total: Vector) -> Vector:
    """Adds the weights of `evaluator.features`."""
    for i in range(evaluator.features.count):
        total = plus(total, row(network.screen_first, evaluator.features.active[i]))
    return total


@compiled
def screen_score(network: Network, sums: Vector) -> float:
    """The log-odds that the move is best, but for a constant."""
    return dot(as_floats(at_least(sums, 0)), row(network.screen_last, 0)) / FIRST_LAYER_SCALE
