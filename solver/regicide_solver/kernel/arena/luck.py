"""The luck of a game's cards: the network's value of what came, less that of what might have.

Its mean is 0 whoever plays and however wrong the network is, so taking it out adds no bias.
"""

from typing import Protocol

from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game
from regicide_solver.kernel.net.evaluator import Evaluator
from regicide_solver.kernel.net.goal import TIE_BREAK, aim_at
from regicide_solver.kernel.net.layers import WIN, Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.tree.nodes import NO_MOVE

_DEALS_PER_WORLD = 4
_CUTS, _SCREEN_WINDOW = 4, 3.0


class Scales(Protocol):
    """Weighs the luck of one game."""

    evaluator: Evaluator
    seat_view: SeatView
    world: World  # scratch
    jesters_held_back: int  # those that the objective may not spend
    worlds: int  # what might have come of a move; their own scatter stays in the result
    seed: Unsigned
    draws: int  # seeds taken from it


@entry_point
def luck_of_deal(scales: Scales, network: Network, world: World, jesters: int) -> float:
    """For a game that has not begun."""
    aim_at(scales.evaluator.goal, TIE_BREAK)
    other, usual = scales.world, 0.0
    copy_record(other, world)
    for _ in range(_DEALS_PER_WORLD * scales.worlds):
        other.seed = _next_seed(scales)
        shuffle_decks(other, jesters)
        start_game(other)
        usual += _chance(scales, network, other)
    copy_record(other, world)
    return _chance(scales, network, other) - usual / (_DEALS_PER_WORLD * scales.worlds)


@entry_point
def luck_of_move(scales: Scales, network: Network, world: World, move: int) -> float:
    """For a move that is chosen but not yet made."""
    other, outcome = scales.world, scales.world.outcome
    copy_record(other, world)
    make_move(other, move)
    if outcome.drawn == 0 and outcome.healed == 0 and outcome.kill == SURVIVES:
        return 0.0
    came, usual, seed = _chance(scales, network, other), 0.0, _next_seed(scales)
    for sample in range(scales.worlds):
        copy_record(other, world)
        other.shuffled.cuts, other.shuffled.sample = _CUTS, sample
        shuffle_unseen(other, seed)
        make_move(other, move)
        usual += _chance(scales, network, other)
    return came - usual / scales.worlds


@compiled
def _next_seed(scales: Scales) -> Unsigned:
    scales.draws += 1
    return split_mix(scales.seed, scales.draws)


@compiled
def _chance(scales: Scales, network: Network, world: World) -> float:
    """To reach the objective, as the player to move sees it. The world is played on.

    It is the mean of the values now and just before the next card is turned: two err less than one.
    """
    seat, outcome = world.board.seat, world.outcome
    first, move = _best_move(scales, network, world)
    last = first
    while move != NO_MOVE:
        make_move(world, move)
        if outcome.drawn or outcome.kill != SURVIVES or world.board.seat != seat:
            break
        last, move = _best_move(scales, network, world)
    return (first + last) / 2


@compiled
def _best_move(scales: Scales, network: Network, world: World) -> tuple[float, int]:
    """Its chance, and the move."""
    view, evaluator = scales.seat_view, scales.evaluator
    observe(world, world.board.seat, view)
    view.board.jesters_left -= scales.jesters_held_back
    if view.board.jesters_left < 0:
        return 0.0, NO_MOVE
    list_moves(view.board, view.hands[view.seat], evaluator.legal)
    if evaluator.legal.count == 0:
        return 1.0 if is_won(view.board) else 0.0, NO_MOVE
    best = value_likely_moves(network, view, evaluator, _SCREEN_WINDOW)
    return float(evaluator.estimates[best, WIN]), evaluator.legal.moves[best]
