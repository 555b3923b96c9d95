"""The kernel's entry points for Python."""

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
    unpaid,
)
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.state import Board, Outcome
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game

shuffle_new_game = entry_point(shuffle_decks)
deal_new_game = entry_point(start_game)
sample_game = entry_point(sample_world)
play_move = entry_point(make_move)
look = entry_point(observe)
find_moves = entry_point(list_moves)
left_to_pay = entry_point(unpaid)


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
