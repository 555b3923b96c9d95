"""The legal moves of a hand."""

from regicide_engine.kernel.cards import (
    card_value,
    rank_cards,
    ranks_in,
    total_value,
    worth_at_least,
)
from regicide_engine.kernel.constants import (
    ACE,
    ACES,
    DISCARD,
    FIRST_JESTER,
    FLIP_JESTER,
    JESTERS,
    KIND_SHIFT,
    MAX_MOVES,
    NEXT_PLAYER_SHIFT,
    YIELD,
)
from regicide_engine.kernel.intrinsics import count, highest, lowest, without_lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import ace_partner_limit, attack_due, is_won, may_yield, set_limit
from regicide_engine.kernel.state import Board, MoveList


@compiled
def list_moves(board: Board, hand: int, out: MoveList) -> None:
    """Every move of the player whose turn it is, but over-payments."""
    out.count = 0
    if is_won(board):
        return
    if board.paying:
        add_discards(hand, attack_due(board), out)
    else:
        add_plays(board, hand, out)
        if hand & JESTERS:
            for next_player in range(board.players):
                _add(out, 1 << lowest(hand & JESTERS) | next_player << NEXT_PLAYER_SHIFT)
        if may_yield(board):
            _add(out, YIELD << KIND_SHIFT)
    if board.jesters_left > 0:
        _add(out, FLIP_JESTER << KIND_SHIFT)


@compiled
def _add(out: MoveList, move: int) -> None:
    out.moves[out.count] = move
    out.count += 1


@compiled
def add_plays(board: Board, hand: int, out: MoveList) -> None:
    """P1 to P3, H5, H6: every play but a Jester."""
    hand &= ~JESTERS
    _add_each(0, hand, out)
    aces = hand & ACES
    companions = hand & ~worth_at_least(ace_partner_limit(board) + 1)
    while aces:
        ace = 1 << lowest(aces)
        aces ^= ace
        companions &= ~ace
        _add_each(ace, companions, out)
    for rank in range(ACE + 1, set_limit(board) // 2):
        _add_sets(hand & rank_cards(rank), set_limit(board), out)


@compiled
def _add_each(together_with: int, cards: int, out: MoveList) -> None:
    while cards:
        _add(out, together_with | 1 << lowest(cards))
        cards = without_lowest(cards)


@compiled
def _add_sets(of_one_rank: int, limit: int, out: MoveList) -> None:
    if without_lowest(of_one_rank) == 0:
        return
    subset, value = of_one_rank, card_value(lowest(of_one_rank))
    while subset:
        if value < count(subset) * value <= limit:
            _add(out, subset)
        subset = (subset - 1) & of_one_rank


@compiled
def add_discards(hand: int, attack: int, out: MoveList) -> None:
    """A1: every discard that covers the attack with no card to spare.

    A depth-first search takes cards by falling value and stops as soon as they cover the attack.
    The last card taken is then the smallest and is needed, so all of them are.
    """
    if attack == 0:
        return
    _rank_by_value(hand & ~JESTERS, out)
    path = cards = paid = place = 0
    while True:
        if paid + out.value_from[place] >= attack:
            card = out.ranked_cards[place]
            if paid + card_value(card) >= attack:
                _add(out, cards | 1 << card | DISCARD << KIND_SHIFT)
            else:
                path |= 1 << place
                cards |= 1 << card
                paid += card_value(card)
        elif path:
            place = highest(path)
            card = out.ranked_cards[place]
            path ^= 1 << place
            cards ^= 1 << card
            paid -= card_value(card)
        else:
            return
        place += 1


@compiled
def add_spare_payments(hand: int, attack: int, out: MoveList) -> bool:
    """A1: the other payments that can be made a card at a time, the largest last.

    Returns whether the list had room for them all.
    """
    cards = hand if attack else 0
    while cards:
        total, ranks = total_value(cards), ranks_in(cards)
        if total >= attack > total - card_value(highest(ranks)):
            has_spare = cards & JESTERS or total - card_value(lowest(ranks)) >= attack
            is_twin = cards & JESTERS == 2 << FIRST_JESTER and hand & JESTERS == JESTERS
            if has_spare and not is_twin:
                if out.count == MAX_MOVES:
                    return False
                _add(out, cards | DISCARD << KIND_SHIFT)
        cards = (cards - 1) & hand
    return True


@compiled
def _rank_by_value(hand: int, out: MoveList) -> None:
    place = count(hand)
    out.value_from[place] = 0
    ranks = ranks_in(hand)
    while ranks:
        cards = hand & rank_cards(lowest(ranks))
        ranks = without_lowest(ranks)
        while cards:
            place -= 1
            out.ranked_cards[place] = lowest(cards)
            out.value_from[place] = out.value_from[place + 1] + card_value(lowest(cards))
            cards = without_lowest(cards)
