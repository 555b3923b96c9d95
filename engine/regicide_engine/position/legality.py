"""Says which rule a move breaks. What is legal is the kernel's to decide."""

from regicide_engine.cards import JESTER, Card, cards_of, format_cards
from regicide_engine.checks import checked_type
from regicide_engine.errors import IllegalMoveError
from regicide_engine.kernel.constants import ALL_CARDS, JESTERS, RANKS
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.kernel.rules import ace_partner_limit, set_limit
from regicide_engine.kernel.state import Board
from regicide_engine.move import Move, MoveKind, pack_move
from regicide_engine.position.packing import listed_moves
from regicide_engine.words import move_name

_SMALLEST_SET = 4


def checked_move(move: Move, board: Board, hand: int) -> int:
    """The packed move, with the Jester that the hand holds. Raises `IllegalMoveError`."""
    packed = pack_move(checked_type(move, "move", Move))
    if (packed & JESTERS).bit_count() == (hand & JESTERS).bit_count() == 1:
        packed = packed & ~JESTERS | hand & JESTERS
    if missing := packed & ALL_CARDS & ~hand:
        reason = f"{format_cards(cards_of(missing))} is not in the hand"
    elif board.paying and not left_to_pay(board, 0):
        reason = "the attack is 0, so nothing is discarded and the turn passes (rules A1, A2)"
    elif move.kind is MoveKind.DISCARD and board.paying:
        if not (unpaid := left_to_pay(board, packed & ALL_CARDS)):
            return packed
        attack = left_to_pay(board, 0)
        reason = f"it pays {attack - unpaid} of an attack of {attack} (rule A1)"
    elif packed in listed_moves(board, hand):
        return packed
    else:
        reason = _broken_rule(move, board)
    raise refusal(move, reason)


def refusal(move: Move, reason: str) -> IllegalMoveError:
    """Says which move cannot be made, and why."""
    return IllegalMoveError("move", f"cannot {move_name(move)}: {reason}")


def too_late(move: Move) -> IllegalMoveError:
    """For any move once the game has ended."""
    return refusal(move, "the game is over (rules E1, E2)")


def _broken_rule(move: Move, board: Board) -> str:
    if move.kind is MoveKind.FLIP_JESTER:
        return "there is no Jester to flip (rule J3)"
    if move.kind is MoveKind.DISCARD:
        return "there is no attack to pay (rule A1)"
    if board.paying:
        return f"an attack of {left_to_pay(board, 0)} must be paid first (rule A1)"
    if move.kind is MoveKind.YIELD:
        return _why_no_yield(board)
    if JESTER in move.cards:
        return "a Jester is played alone and names a seat at the table (rule J1)"
    return _why_not_together(move.cards, board)


def _why_no_yield(board: Board) -> str:
    if board.never_yield:
        return "nobody may yield (rule H7)"
    if board.solo_yield:
        return "a solo player may not yield twice in a row (rule H4)"
    if board.players == 1:
        return "a solo player may not yield (rule P4)"
    if board.yield_after_play:
        return "every other player has yielded since the last play (rule H7)"
    return "every other player yielded on their last turn (rule P4)"


def _why_not_together(cards: tuple[Card, ...], board: Board) -> str:
    low, *_, high = sorted(cards, key=lambda card: card.value)
    if low.value == 1:
        if not (most := ace_partner_limit(board)):
            return "Aces are played alone (rule H6)"
        if len(cards) > 2:
            return "an Ace goes with only one other card (rule P2)"
        return f"{high} is worth {high.value}, and an Ace's partner at most {most} (rule H6)"
    if len({card % RANKS for card in cards}) > 1:
        return "these differ in rank, and none is an Ace (rules P1, P2, P3)"
    if (most := set_limit(board)) < _SMALLEST_SET:
        return "no sets are allowed (rule H5)"
    total, rule = sum(card.value for card in cards), "H5" if board.set_bonus else "P3"
    return f"these total {total}, and a set may total at most {most} (rule {rule})"
