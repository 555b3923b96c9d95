"""The moves to rank at the root: plays from the rules, and discards from the planner."""

from regicide_engine.kernel.constants import DISCARD, FLIP_JESTER, KIND_SHIFT
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.kernel.state import SeatView
from regicide_engine.position.packing import listed_moves
from regicide_solver.planner import covers

FLIP = FLIP_JESTER << KIND_SHIFT


def candidate_moves(view: SeatView, *, cp_sat: bool = False) -> list[int]:
    """Every legal move of the viewer but over-payments, packed."""
    board, hand = view.board, view.hands[view.seat]
    if not board.paying:
        return listed_moves(board, hand)
    discards = discard_moves(hand, left_to_pay(board, 0), cp_sat=cp_sat)
    return discards + ([FLIP] if board.jesters_left else [])


def discard_moves(hand: int, attack: int, *, cp_sat: bool) -> list[int]:
    """The packed discards with no card to spare; an attack of 0 has none."""
    return [cards | DISCARD << KIND_SHIFT for cards in covers(hand, attack, cp_sat=cp_sat) if cards]
