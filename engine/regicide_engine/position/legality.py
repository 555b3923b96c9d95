"""Says which rule a move breaks. What is legal is the kernel's to decide."""

from regicide_engine.cards import JESTER, cards_of, format_cards
from regicide_engine.checks import checked_type
from regicide_engine.errors import IllegalMoveError
from regicide_engine.kernel.constants import ALL_CARDS, JESTERS
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.kernel.state import Board
from regicide_engine.move import Move, MoveKind, pack_move
from regicide_engine.position.packing import listed_moves


def checked_move(move: Move, board: Board, hand: int) -> int:
    """The packed move, with the Jester that the hand holds. Raises `IllegalMoveError`."""
    packed = pack_move(checked_type(move, "move", Move))
    if (packed & JESTERS).bit_count() == (hand & JESTERS).bit_count() == 1:
        packed = packed & ~JESTERS | hand & JESTERS
    if missing := packed & ALL_CARDS & ~hand:
        reason = f"{format_cards(cards_of(missing))} is not in the hand"
    elif move.kind is MoveKind.DISCARD and board.paying:
        if not (unpaid := left_to_pay(board, packed & ALL_CARDS)):
            return packed
        attack = left_to_pay(board, 0)
        reason = f"it pays {attack - unpaid} of an attack of {attack} (rule A1)"
    elif packed in listed_moves(board, hand):
        return packed
    else:
        reason = _broken_rule(move, board)
    raise IllegalMoveError("move", f"cannot {move}: {reason}")


def too_late(move: Move) -> IllegalMoveError:
    """For any move once the game has ended."""
    return IllegalMoveError("move", f"cannot {move}: the game is over (rules E1, E2)")


def _broken_rule(move: Move, board: Board) -> str:
    if move.kind is MoveKind.FLIP_JESTER:
        return "there is no set-aside Jester (rule J3)"
    if move.kind is MoveKind.DISCARD:
        return "there is no attack to pay (rule A1)"
    if board.paying:
        return f"an attack of {left_to_pay(board, 0)} must be paid first (rule A1)"
    if move.kind is MoveKind.YIELD:
        if board.solo_yield:
            return "a solo player may not yield twice in a row (rule H4)"
        if board.players == 1:
            return "a solo player may not yield (rule P4)"
        return "every other player yielded on their last turn (rule P4)"
    if JESTER in move.cards:
        return "a Jester is played alone and names a seat at the table (rule J1)"
    return (
        "a play is one card, an Ace with one other card, "
        "or cards of one rank from 2 up that total at most 10 (rules P1, P2, P3)"
    )
