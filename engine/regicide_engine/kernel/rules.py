"""The rules of a turn, on the open board: how many cards move, but not which hidden ones.

The rule numbers are those of docs/rules.md. `world.py` moves the hidden cards to match.
"""

from regicide_engine.kernel.cards import suit_cards, suit_of, total_value
from regicide_engine.kernel.constants import (
    ACE_PARTNER_LIMIT,
    ALL_CARDS,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_HEARTS,
    ALL_SPADES,
    DISCARD,
    ENEMIES,
    EXACT_KILL,
    FLIP_JESTER,
    JESTERS,
    KIND_MASK,
    KIND_SHIFT,
    NEXT_PLAYER_SHIFT,
    NO_CARD,
    OVERKILL,
    SET_LIMIT,
    SUITS,
    SURVIVES,
    YIELD,
    enemy_attack,
    enemy_health,
)
from regicide_engine.kernel.intrinsics import count
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.state import Board, Outcome

_health, _attack = compiled(enemy_health), compiled(enemy_attack)


@compiled
def kind_of(move: int) -> int:
    """PLAY, DISCARD, YIELD or FLIP_JESTER."""
    return (move >> KIND_SHIFT) & KIND_MASK


@compiled
def health_left(board: Board) -> int:
    """S3, H3, D1."""
    return _health(board.defeated // SUITS, board.health_bonus, board.damage)


@compiled
def attack_due(board: Board) -> int:
    """What the current player must pay (S3, H3, W5)."""
    return _attack(board.defeated // SUITS, board.attack_bonus, board.shield)


@compiled
def unpaid(board: Board, discarded: int) -> int:
    """A1: any discard that leaves nothing unpaid is legal, even with cards to spare."""
    return max(0, attack_due(board) - total_value(discarded))


@compiled
def is_won(board: Board) -> bool:
    """E1."""
    return board.defeated == ENEMIES


@compiled
def set_limit(board: Board) -> int:
    """P3, H5: the most that cards of one rank may total."""
    return SET_LIMIT + board.set_bonus


@compiled
def ace_partner_limit(board: Board) -> int:
    """P2, H6: the most that the card played with an Ace may be worth."""
    return ACE_PARTNER_LIMIT + board.ace_partner_bonus


@compiled
def may_yield(board: Board) -> bool:
    """P4, H4, H7."""
    if board.never_yield:
        return False
    if board.players == 1:
        return board.solo_yield and board.yielded == 0
    everyone = (1 << board.players) - 1
    return (board.yielded | 1 << board.seat) != everyone


@compiled
def kept_cards(hand: int, move: int) -> int:
    """What is left of a hand after a move, before any draw."""
    return 0 if kind_of(move) == FLIP_JESTER else hand & ~move


@compiled
def is_sure_loss(after: Board, kept: int, outcome: Outcome) -> bool:
    """E2: the move just made leaves no legal move, whatever the hidden cards are."""
    if after.jesters_left > 0 or is_won(after):
        return False
    if after.paying:
        return outcome.own_drawn == 0 and total_value(kept) < attack_due(after)
    return after.hand_sizes[after.seat] == 0 and not may_yield(after)


@compiled
def powerless_cards(board: Board) -> int:
    """W6: the cards whose power the enemy is immune to."""
    if board.immunity_cancelled or board.enemy == NO_CARD:
        return 0
    return suit_cards(suit_of(board.enemy))


@compiled
def play_damage(total: int, powers: int) -> int:
    """W4. `powers` are those of the play's cards that the enemy is not immune to."""
    return 2 * total if powers & ALL_CLUBS else total


@compiled
def seat_after(board: Board, seat: int, steps: int) -> int:
    """The seat that is less than a full round to the left."""
    seat += steps
    return seat - board.players if seat >= board.players else seat


@compiled
def advance(board: Board, move: int, outcome: Outcome) -> None:
    """Makes a legal move on the board. After a kill the next enemy is left face down."""
    outcome.damage = outcome.shield = outcome.healed = outcome.drawn = outcome.own_drawn = 0
    outcome.kill = SURVIVES
    outcome.blocked = False
    kind, cards = kind_of(move), move & ALL_CARDS
    board.hand_sizes[board.seat] -= count(cards)
    if kind == DISCARD:
        board.discard_size += count(cards)
        _pass_turn(board)
    elif kind == FLIP_JESTER:
        _flip_jester(board, outcome)
    elif kind == YIELD:
        board.yielded |= 1 << board.seat
        _face_attack(board)
    else:
        board.yielded &= 0 if board.yield_after_play else ~(1 << board.seat)
        board.table |= cards
        if cards & JESTERS:
            _play_jester(board, move >> NEXT_PLAYER_SHIFT, outcome)
        else:
            _use_powers(board, cards, outcome)
            _deal_damage(board, outcome)


@compiled
def _pass_turn(board: Board) -> None:
    """A2."""
    board.paying = False
    board.seat = seat_after(board, board.seat, 1)


@compiled
def _face_attack(board: Board) -> None:
    """A1: an attack of 0 needs no discard."""
    if attack_due(board) > 0:
        board.paying = True
    else:
        _pass_turn(board)


@compiled
def _flip_jester(board: Board, outcome: Outcome) -> None:
    """J3."""
    board.jesters_left -= 1
    board.discard_size += board.hand_sizes[board.seat]
    outcome.drawn = outcome.own_drawn = min(board.hand_limit, board.tavern_size)
    board.hand_sizes[board.seat] = outcome.drawn
    board.tavern_size -= outcome.drawn


@compiled
def _play_jester(board: Board, next_player: int, outcome: Outcome) -> None:
    """J1, J2."""
    board.immunity_cancelled = True
    outcome.shield = board.pending_shield
    board.shield += board.pending_shield
    board.pending_shield = 0
    board.seat = seat_after(board, board.seat, next_player)


@compiled
def _use_powers(board: Board, cards: int, outcome: Outcome) -> None:
    """W1 to W6."""
    total = total_value(cards)
    powers = cards & ~powerless_cards(board)
    outcome.blocked = powers != cards
    outcome.damage = play_damage(total, powers)
    if powers & ALL_HEARTS:
        outcome.healed = min(total, board.discard_size)
        board.discard_size -= outcome.healed
        board.tavern_size += outcome.healed
    if powers & ALL_DIAMONDS:
        _deal_round(board, min(total, board.tavern_size), outcome)
    if powers & ALL_SPADES:
        outcome.shield = total
        board.shield += total
    elif cards & ALL_SPADES:
        board.pending_shield += total


@compiled
def _deal_round(board: Board, most: int, outcome: Outcome) -> None:
    """W2."""
    room = 0
    for seat in range(board.players):
        room += board.hand_limit - board.hand_sizes[seat]
    outcome.drawn = left = min(most, room)
    board.tavern_size -= left
    size_before = board.hand_sizes[board.seat]
    seat = board.seat
    if board.players == 1:
        board.hand_sizes[seat] += left
        left = 0
    while left > 0:
        if board.hand_sizes[seat] < board.hand_limit:
            board.hand_sizes[seat] += 1
            left -= 1
        seat = seat_after(board, seat, 1)
    outcome.own_drawn = board.hand_sizes[board.seat] - size_before


@compiled
def _deal_damage(board: Board, outcome: Outcome) -> None:
    """D1 to D3."""
    board.damage += outcome.damage
    health = health_left(board)
    if health > 0:
        _face_attack(board)
        return
    if health == 0:
        outcome.kill = EXACT_KILL
        board.tavern_size += 1
    else:
        outcome.kill = OVERKILL
        board.discard_size += 1
    board.discard_size += count(board.table)
    board.defeated += 1
    board.enemy = NO_CARD
    board.table = board.damage = board.shield = board.pending_shield = 0
    board.immunity_cancelled = False
