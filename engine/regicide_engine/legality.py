"""Says which rule a move breaks. What is legal is the kernel's to decide."""

from collections.abc import Collection

from regicide_engine.bridge import with_held_jester
from regicide_engine.cards import JESTER, cards_of, format_cards
from regicide_engine.errors import IllegalMoveError
from regicide_engine.kernel.constants import ALL_CARDS
from regicide_engine.kernel.entry import attack_to_pay
from regicide_engine.kernel.state import Board
from regicide_engine.move import Move, MoveKind, pack_move


def checked_move(move: Move, board: Board, hand: int, listed: Collection[int]) -> int:
    """The packed move, if it is among the kernel's `listed` moves or is an over-payment (A1)."""
    packed = with_held_jester(pack_move(move), hand)
    if packed in listed:
        return packed
    if missing := packed & ALL_CARDS & ~hand:
        reason = f"{format_cards(cards_of(missing))} is not in the hand"
    elif move.kind is MoveKind.DISCARD and board.paying:
        value, attack = sum(card.value for card in move.cards), attack_to_pay(board)
        if value >= attack:
            return packed
        reason = f"it pays {value} of an attack of {attack} (rule A1)"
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
        return f"an attack of {attack_to_pay(board)} must be paid first (rule A1)"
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
