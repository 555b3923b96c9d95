"""The kernel's entry points for Python."""

import numpy as np

from regicide_engine.kernel.constants import EXACT_KILL, SURVIVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.jit import entry_point
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.rules import (
    advance,
    attack_due,
    health_left,
    is_sure_loss,
    is_won,
    kept_cards,
)
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.state import Board, MoveList, Outcome, SeatView, World
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game


@entry_point
def shuffle_new_game(world: World, jesters: int) -> None:
    """See `shuffle_decks`."""
    shuffle_decks(world, jesters)


@entry_point
def deal_new_game(world: World) -> None:
    """See `start_game`."""
    start_game(world)


@entry_point
def sample_game(view: SeatView, seed: np.uint64, world: World) -> None:
    """See `sample_world`."""
    sample_world(view, seed, world)


@entry_point
def play_move(world: World, move: int) -> None:
    """See `make_move`."""
    make_move(world, move)


@entry_point
def look(world: World, seat: int, view: SeatView) -> None:
    """See `observe`."""
    observe(world, seat, view)


@entry_point
def find_moves(board: Board, hand: int, out: MoveList) -> None:
    """See `list_moves`."""
    list_moves(board, hand, out)


@entry_point
def preview_move(
    board: Board, hand: int, move: int, after: Board, outcome: Outcome
) -> tuple[int, bool, bool, bool, int, int, int, int, int, int, bool, bool, bool]:
    """Tries a move on a copy of the board. Returns the fields of `Effects`, in their order."""
    copy_record(after, board)
    advance(after, move, outcome)
    return (
        outcome.damage,
        outcome.kill != SURVIVES,
        outcome.kill == EXACT_KILL,
        is_won(after),
        health_left(after) if outcome.kill == SURVIVES else 0,
        outcome.shield,
        outcome.healed,
        outcome.drawn,
        outcome.own_drawn,
        attack_due(after) if after.paying else 0,
        after.immunity_cancelled and not board.immunity_cancelled,
        outcome.blocked,
        is_sure_loss(after, kept_cards(hand, move), outcome),
    )


@entry_point
def attack_to_pay(board: Board) -> int:
    """See `attack_due`."""
    return attack_due(board)
