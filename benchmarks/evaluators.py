"""The tuned evaluator beside a plain one: the same inputs and weights, compiled by Numba too.

The plain one works in 32-bit floats, with ordinary loops, and sums every input for every move.
"""

import time
from collections.abc import Sequence
from typing import Any

import numba
import numpy as np

from regicide_engine import Position
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array, new, new_array
from regicide_engine.kernel.rules import kept_cards
from regicide_engine.kernel.state import SeatView
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.kernel.net.evaluator import Evaluator, try_move, value_moves
from regicide_solver.kernel.net.features import describe_decision, describe_move, describe_tavern
from regicide_solver.kernel.net.layers import NARROW, WIDE, WIN, Network
from regicide_solver.kernel.net.outlook import survey
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.training.learner import Parameters, adopt

TURNS = 40
Floats = Any


def evaluator_speeds(players: int, positions: Sequence[Position]) -> tuple[float, float]:
    """Evaluations per second of the tuned one and of the plain one, which must agree."""
    network = load_weights(weights_path(players)).network
    weights: Parameters = new(Parameters)
    adopt(network, weights)
    views, evaluator = new_array(SeatView, len(positions)), new(Evaluator)
    for place, position in enumerate(positions):
        views[place] = pack_view(view_of(position)[0])
    layers = (weights.first, weights.second, weights.second_bias, weights.third, weights.last)
    tuned, plain = _tuned(network, views, evaluator), _plain(layers, views, evaluator)
    if not np.isclose(tuned, plain, rtol=1e-4):
        raise RuntimeError(f"the evaluators disagree: {tuned} and {plain}")
    passes, tuned_seconds, plain_seconds = TURNS * evaluator.evaluations, 0.0, 0.0
    for _ in range(TURNS):
        started = time.process_time()
        _tuned(network, views, evaluator)
        between = time.process_time()
        _plain(layers, views, evaluator)
        tuned_seconds += between - started
        plain_seconds += time.process_time() - between
    return passes / tuned_seconds, passes / plain_seconds


@numba.njit(error_model="numpy")
def _tuned(network: Network, views: Array[SeatView], evaluator: Evaluator) -> float:
    """The sum of the win chances, less those of moves that end the game."""
    total = 0.0
    for place in range(len(views)):
        view = views[place]
        list_moves(view.board, view.hands[0], evaluator.legal)
        value_moves(network, view, evaluator)
        for i in range(evaluator.legal.count):
            total += evaluator.estimates[i, WIN] % 1
    return total


@numba.njit(error_model="numpy")
def _plain(layers: tuple[Floats, ...], views: Array[SeatView], evaluator: Evaluator) -> float:
    features, outlook, total = evaluator.features, evaluator.outlook, 0.0
    wide, narrow = np.zeros(WIDE, np.float32), np.zeros((3, NARROW), np.float32)
    for place in range(len(views)):
        view = views[place]
        list_moves(view.board, view.hands[0], evaluator.legal)
        survey(view, outlook)
        for i in range(evaluator.legal.count):
            move, after, outcome = evaluator.legal.moves[i], evaluator.after, evaluator.outcome
            if try_move(view, move, evaluator):
                features.count, kept = 0, kept_cards(view.hands[0], move)
                describe_decision(view, outlook, features)
                describe_tavern(view, outlook, outcome.drawn, features)
                describe_move(view, outlook, after, outcome, kept, False, features)
                total += _plain_pass(layers, features.active, features.count, wide, narrow)
    return total


@numba.njit(error_model="numpy")
def _plain_pass(
    layers: tuple[Floats, ...], active: Array[int], count: int, wide: Floats, narrow: Floats
) -> float:
    first, second, second_bias, third, last = layers
    wide[:] = 0
    for i in range(count):
        weights = first[active[i]]
        for unit in range(WIDE):
            wide[unit] += weights[unit]
    _dense(wide, second, second_bias, narrow[0])
    _dense(narrow[0], third, third[NARROW], narrow[1])
    _dense(narrow[1], last, last[NARROW], narrow[2])
    return float(1 / (1 + np.exp(-narrow[2, WIN])))


@numba.njit(error_model="numpy")
def _dense(sums: Floats, weights: Floats, bias: Floats, out: Floats) -> None:
    for above in range(len(bias)):
        out[above] = bias[above]
    for unit in range(len(sums)):
        value, outgoing = max(sums[unit], np.float32(0)), weights[unit]
        for above in range(len(bias)):
            out[above] += value * outgoing[above]
