"""The luck of a game's cards: the network's value of what came, less that of what might have.

Its mean is 0 whoever plays and however wrong the network is, so taking it out adds no bias.
"""

from typing import Protocol

import numpy as np

from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game
from regicide_solver.kernel.net.evaluator import Evaluator, value_moves
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import WIN, Network

_WORLDS, _DEALS = 16, 128
"""What might have come of a move, and of the deal. Their own scatter stays in the result."""


class Scales(Protocol):
    """Weighs the luck of one game."""

    evaluator: Evaluator
    seat_view: SeatView
    world: World  # scratch
    jesters_held_back: int  # those that the objective may not spend
    seed: np.uint64
    draws: int  # seeds taken from it


@entry_point
def luck_of_deal(scales: Scales, network: Network, world: World, jesters: int) -> float:
    """For a game that has not begun."""
    aim(scales.evaluator.goal, False)
    other, usual = scales.world, 0.0
    copy_record(other, world)
    for _ in range(_DEALS):
        other.seed = _next_seed(scales)
        shuffle_decks(other, jesters)
        start_game(other)
        usual += _chance(scales, network, other)
    return _chance(scales, network, world) - usual / _DEALS


@entry_point
def luck_of_move(scales: Scales, network: Network, world: World, move: int) -> float:
    """For a move that is chosen but not yet made."""
    other, outcome = scales.world, scales.world.outcome
    copy_record(other, world)
    make_move(other, move)
    if outcome.drawn == 0 and outcome.healed == 0 and outcome.kill == SURVIVES:
        return 0.0
    came, usual = _chance(scales, network, other), 0.0
    for _ in range(_WORLDS):
        copy_record(other, world)
        shuffle_unseen(other, _next_seed(scales))
        make_move(other, move)
        usual += _chance(scales, network, other)
    return came - usual / _WORLDS


@compiled
def _next_seed(scales: Scales) -> np.uint64:
    scales.draws += 1
    return split_mix(scales.seed, scales.draws)


@compiled
def _chance(scales: Scales, network: Network, world: World) -> float:
    """To reach the objective, as the player to move sees it."""
    view, evaluator = scales.seat_view, scales.evaluator
    observe(world, world.board.seat, view)
    view.board.jesters_left -= scales.jesters_held_back
    if view.board.jesters_left < 0:
        return 0.0
    list_moves(view.board, view.hands[view.seat], evaluator.legal)
    if evaluator.legal.count == 0:
        return 1.0 if is_won(view.board) else 0.0
    return float(evaluator.estimates[value_moves(network, view, evaluator), WIN])
