"""Teaches the screen to tell which moves the value network likes best."""

import math
from ctypes import c_float
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.maths import exp
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.net.evaluator import Evaluator
from regicide_solver.kernel.net.inputs import Features
from regicide_solver.kernel.net.layers import FIRST_LAYER_SCALE, SCREEN, Matrix, Network
from regicide_solver.kernel.net.screen import glance, screen_score, screen_sums, shared_screen_sums
from regicide_solver.kernel.net.vectors import (
    Vector,
    as_floats,
    at_least,
    at_most,
    filled,
    plus,
    product,
    row,
    set_row,
    times,
)
from regicide_solver.kernel.training.backprop import add_to_row
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.kernel.tree.nodes import noise_of

SOFTNESS = 0.02
"""In units of noise: a move that is worse by this much is to be e times less likely."""
LEAST_NOISE = 0.01


class Glances(Protocol):
    """The screen's view of one decision."""

    units: Annotated[Matrix, c_float, MAX_MOVES, SCREEN]
    features: Annotated[Array[Features], Features, MAX_MOVES]
    shared: Features
    odds: Annotated[Array[float], float, MAX_MOVES]  # of being best, by the screen
    due_odds: Annotated[Array[float], float, MAX_MOVES]  # and by the value network


@compiled
def teach_screen(
    glances: Glances,
    weights: Parameters,
    gradient: Parameters,
    network: Network,
    view: SeatView,
    evaluator: Evaluator,
    best: int,
) -> None:
    """Adds the cross-entropy gradient for a decision whose moves have all been valued."""
    noise = noise_of(evaluator.estimates[best], evaluator.goal) + LEAST_NOISE
    moves = _glance_at_all(glances, network, view, evaluator, 1 / (SOFTNESS * noise))
    _to_chances(glances.odds, moves)
    _to_chances(glances.due_odds, moves)
    shared = filled(row(weights.screen_last, 0), 0.0)
    for i in range(moves):
        error, units = noise * (glances.odds[i] - glances.due_odds[i]), row(glances.units, i)
        add_to_row(gradient.screen_last, 0, times(units, error / FIRST_LAYER_SCALE))
        errors = product(times(row(weights.screen_last, 0), error), at_most(units, 1.0))
        _add_to_inputs(gradient, glances.features[i], errors)
        shared = plus(shared, errors)
    _add_to_inputs(gradient, glances.shared, shared)


@compiled
def _glance_at_all(
    glances: Glances, network: Network, view: SeatView, evaluator: Evaluator, sharpness: float
) -> int:
    """Fills in log-odds for the moves that do not end the game, and says how many they are."""
    shared, moves = shared_screen_sums(network, view, evaluator), 0
    copy_record(glances.shared, evaluator.features)
    for i in range(evaluator.legal.count):
        if glance(view, evaluator.legal.moves[i], evaluator):
            sums = screen_sums(network, evaluator, shared)
            set_row(glances.units, moves, as_floats(at_least(sums, 0)))
            copy_record(glances.features[moves], evaluator.features)
            glances.odds[moves] = screen_score(network, sums)
            glances.due_odds[moves] = sharpness * evaluator.scores[i]
            moves += 1
    return moves


@compiled
def _to_chances(odds: Array[float], moves: int) -> None:
    top, total = -math.inf, 0.0
    for i in range(moves):
        top = max(top, odds[i])
    for i in range(moves):
        odds[i] = exp(odds[i] - top)
        total += odds[i]
    for i in range(moves):
        odds[i] /= total


@compiled
def _add_to_inputs(gradient: Parameters, features: Features, errors: Vector) -> None:
    for i in range(features.count):
        add_to_row(gradient.screen_first, features.active[i], errors)
