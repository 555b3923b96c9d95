"""The moves to rank at the root: plays come from the rules, and discards from CP-SAT."""

from regicide_engine.kernel.constants import DISCARD, FLIP_JESTER, KIND_SHIFT
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.kernel.state import SeatView
from regicide_engine.position.packing import listed_moves
from regicide_solver.planner import covers

FLIP = FLIP_JESTER << KIND_SHIFT


def candidate_moves(view: SeatView, *, in_a_hurry: bool = False) -> list[int]:
    """Every legal move of the viewer but over-payments, packed.

    The rules find the same discards as the planner, without its millisecond.
    """
    board, hand = view.board, view.hands[view.seat]
    if not board.paying:
        return listed_moves(board, hand)
    if in_a_hurry and left_to_pay(board, 0):
        return sorted(listed_moves(board, hand))
    return discard_moves(hand, left_to_pay(board, 0)) + ([FLIP] if board.jesters_left else [])


def discard_moves(hand: int, attack: int) -> list[int]:
    """The packed discards with no card to spare; an attack of 0 has none."""
    return [cards | DISCARD << KIND_SHIFT for cards in covers(hand, attack) if cards]
