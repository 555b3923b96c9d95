"""The tuned evaluator beside a plain one: the same inputs and weights, compiled by Numba too.

The plain one works in 32-bit floats, with ordinary loops, and sums every input for every move.
"""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numba
import numpy as np

from regicide_engine import Position
from regicide_engine.kernel.constants import SUITS
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array, new, new_array
from regicide_engine.kernel.state import SeatView
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.kernel.net.evaluator import (
    Evaluator,
    describe_tried_move,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_decision, describe_tavern
from regicide_solver.kernel.net.inputs import Features
from regicide_solver.kernel.net.layers import NARROW, OUTPUTS, TOWER, WIN, Network
from regicide_solver.kernel.net.outlook import survey
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.training.parameters import Parameters, adopt

TURNS = 40
_SCRATCH_ROWS = 6
Floats = Any


class Layers(NamedTuple):
    """As in `Parameters`, but for the first layer, whose blocks lie side by side."""

    first: Floats
    second: Floats
    second_bias: Floats
    third: Floats
    last: Floats
    tower_entry: Floats
    tower_floors: Floats
    tower_biases: Floats
    tower_exit: Floats


def evaluator_speeds(players: int, positions: Sequence[Position]) -> tuple[float, float]:
    """Evaluations per second of the tuned one and of the plain one, which must agree."""
    network = load_weights(weights_path(players)).network
    weights: Parameters = new(Parameters)
    adopt(network, weights)
    views, evaluator = new_array(SeatView, len(positions)), new(Evaluator)
    for place, position in enumerate(positions):
        views[place] = pack_view(view_of(position)[0])
    layers = Layers(*(np.asarray(getattr(weights, name)) for name in Layers._fields))
    layers = layers._replace(first=np.hstack(layers.first[: network.blocks]))
    tuned, plain = _tuned(network, views, evaluator), _plain(network, layers, views, evaluator)
    if not np.isclose(tuned, plain, rtol=1e-3):
        raise RuntimeError(f"the evaluators disagree: {tuned} and {plain}")
    passes, tuned_seconds, plain_seconds = TURNS * evaluator.evaluations, 0.0, 0.0
    for _ in range(TURNS):
        started = time.process_time()
        _tuned(network, views, evaluator)
        between = time.process_time()
        _plain(network, layers, views, evaluator)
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
def _plain(network: Network, layers: Layers, views: Array[SeatView], evaluator: Evaluator) -> float:
    features, outlook, total = evaluator.features, evaluator.outlook, 0.0
    sums = np.zeros((_SCRATCH_ROWS, layers.first.shape[1]), np.float32)
    for place in range(len(views)):
        view = views[place]
        list_moves(view.board, view.hands[0], evaluator.legal)
        survey(view, outlook)
        for i in range(evaluator.legal.count):
            if try_move(view, evaluator.legal.moves[i], evaluator):
                features.count, rank = 0, evaluator.after.defeated // SUITS
                describe_decision(view, outlook, features)
                describe_tavern(view, outlook, evaluator.outcome.drawn, features)
                describe_tried_move(network, view, evaluator.legal.moves[i], evaluator)
                total += _plain_pass(layers, features, rank, network.depth, sums)
    return total


@numba.njit(error_model="numpy")
def _plain_pass(layers: Layers, features: Features, rank: int, depth: int, sums: Floats) -> float:
    sums[:] = 0
    first, second, third, last = sums[0], sums[1, :NARROW], sums[2, :NARROW], sums[3, :OUTPUTS]
    for i in range(features.count):
        _add(layers.first[features.active[i]], 1, first)
    _add(layers.second_bias, 1, second)
    _add_layer(first, layers.second, second)
    if depth:
        tower, before = sums[4, :TOWER], sums[5, :TOWER]
        _add_layer(first, layers.tower_entry[rank], tower)
        for floor in range(depth):
            _add(layers.tower_biases[rank, floor], 1, tower)
            before[:] = tower
            if floor < depth - 1:
                _add_layer(before, layers.tower_floors[rank, floor], tower)
        _add_layer(tower, layers.tower_exit[rank], second)
    for below, layer, above in ((second, layers.third, third), (third, layers.last, last)):
        _add(layer[NARROW], 1, above)
        _add_layer(below, layer, above)
    return float(1 / (1 + np.exp(-last[WIN])))


@numba.njit(error_model="numpy")
def _add_layer(below: Floats, weights: Floats, above: Floats) -> None:
    for unit in range(len(below)):
        _add(weights[unit], max(below[unit], np.float32(0)), above)


@numba.njit(error_model="numpy", inline="always")
def _add(row: Floats, factor: Floats, sums: Floats) -> None:
    for unit in range(len(sums)):
        sums[unit] += np.float32(factor) * row[unit]
