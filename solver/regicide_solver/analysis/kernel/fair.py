"""Games of one starting order, in which the network chooses each move from the player's view."""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import ENEMIES, MAX_JESTERS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import Evaluator, value_moves
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import Network


class Series(Protocol):
    """The game in progress, and how the earlier ones ended. A zeroed record is a new series."""

    evaluator: Evaluator
    seat_view: SeatView
    world: World
    in_play: bool
    move: int  # the last one made
    games: int  # that have ended
    wins: Annotated[Array[int], int, MAX_JESTERS + 1]  # by Jesters flipped
    losses: Annotated[Array[int], int, ENEMIES]  # by enemies defeated


@entry_point
def shuffle_seed(seed: np.uint64, game: int) -> np.uint64:
    """The seed of a fair game's Hearts shuffles. The deal's own use only positive steps."""
    return split_mix(seed, -1 - game)


@entry_point
def advance_series(series: Series, network: Network, start: World, games: int, moves: int) -> None:
    """Plays until this many games have ended, but pauses after this many moves."""
    world, legal = series.world, series.evaluator.legal
    aim(series.evaluator.goal, True)
    while series.games < games and moves > 0:
        if not series.in_play:
            copy_record(world, start)
            world.seed, series.in_play = shuffle_seed(start.seed, series.games), True
        list_moves(world.board, world.hands[0], legal)
        if legal.count == 0:
            _end_game(series)
            continue
        observe(world, 0, series.seat_view)
        series.move = _choose(network, series.seat_view, series.evaluator)
        make_move(world, series.move)
        moves -= 1


@compiled
def _choose(network: Network, view: SeatView, evaluator: Evaluator) -> int:
    """It is not given the world, so it cannot peek."""
    legal = evaluator.legal
    return legal.moves[value_moves(network, view, evaluator) if legal.count > 1 else 0]


@compiled
def _end_game(series: Series) -> None:
    board = series.world.board
    if is_won(board):
        series.wins[MAX_JESTERS - board.jesters_left] += 1
    else:
        series.losses[board.defeated] += 1
    series.games += 1
    series.in_play = False
