"""What else a move might have turned up. The mean of a few outcomes is a far steadier target."""

from typing import Protocol

from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import Estimate, Evaluator, final_result
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.net.vectors import filled, plus, row, set_row

CUTS = 4
"""The outcomes of a fork, with the one that the game goes on from."""
_SCREEN_WINDOW = 3.5


class Fork(Protocol):
    """Scratch space."""

    world: World
    seat_view: SeatView
    estimate: Estimate
    sizes_only: bool  # as in the game's `Lesson`


@compiled
def add_other_outcomes(
    fork: Fork,
    network: Network,
    evaluator: Evaluator,
    world: World,
    move: int,
    seed: Unsigned,
    total: Array[float],
) -> int:
    """Sums the values of a move's other outcomes, and says how many they are.

    There are none unless it turns a card and the same seat goes on. The outcomes are cuts of one
    new shuffle, and `world` is given the remaining cut.
    """
    other, seat = fork.world, world.board.seat
    set_row(total, 0, filled(row(total, 0), 0.0))
    for cut in range(1, CUTS):
        copy_record(other, world)
        _cut(other, seed, cut)
        make_move(other, move)
        if other.board.seat != seat or not (other.outcome.drawn or other.outcome.kill != SURVIVES):
            return 0
        _value(fork, network, evaluator)
        set_row(total, 0, plus(row(total, 0), row(fork.estimate, 0)))
    _cut(world, seed, 0)
    return CUTS - 1


@compiled
def _cut(world: World, seed: Unsigned, cut: int) -> None:
    world.shuffled.cuts, world.shuffled.sample = CUTS, cut
    shuffle_unseen(world, seed)


@compiled
def _value(fork: Fork, network: Network, evaluator: Evaluator) -> None:
    world, seat = fork.world, fork.world.board.seat
    list_moves(world.board, world.hands[seat], evaluator.legal)
    if evaluator.legal.count == 0:
        final_result(world.board, fork.estimate)
        return
    if fork.sizes_only:
        lose_track(world)
    observe(world, seat, fork.seat_view)
    best = value_likely_moves(network, fork.seat_view, evaluator, _SCREEN_WINDOW)
    set_row(fork.estimate, 0, row(evaluator.estimates, best))
