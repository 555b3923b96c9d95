"""A view between a move and the turning of its hidden cards, one chance event at a time.

Cards that are not followed stay unknown: a pile or hand then has fewer names than its size says.
"""

from typing import Protocol

from regicide_engine.kernel.cards import rank_cards
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    DISCARD,
    EXACT_KILL,
    FLIP_JESTER,
    JACK,
    SUITS,
    SURVIVES,
)
from regicide_engine.kernel.intrinsics import count, lowest, without_lowest
from regicide_engine.kernel.knowledge import add_bottom_layer, add_top_layer
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import advance, kind_of
from regicide_engine.kernel.state import Outcome, SeatView

UNKNOWN_CARDS = 0


class Pending(Protocol):
    """What is known, and the events that the last move has yet to go through, in their order."""

    known: SeatView  # a layer's cards are those that it is drawn from
    outcome: Outcome  # `healed`, `drawn` and `kill` are cleared as they happen
    pile_is_known: bool  # the discard pile, before the move
    enemy: int  # before the move
    table: int  # with the move's cards


@compiled
def begin_move(pending: Pending, move: int) -> None:
    """Makes the part of a move that lies open."""
    known, board, kind = pending.known, pending.known.board, kind_of(move)
    known.seat = board.seat
    cards = known.hands[board.seat] if kind == FLIP_JESTER else move & ALL_CARDS
    pending.pile_is_known = count(known.discard) == board.discard_size
    pending.enemy, pending.table = board.enemy, board.table | cards
    known.hands[board.seat] &= ~cards
    if kind in (DISCARD, FLIP_JESTER):
        known.discard |= cards
    advance(board, move, pending.outcome)


@compiled
def is_settled(pending: Pending) -> bool:
    """Whether a player is to move."""
    outcome = pending.outcome
    return outcome.healed == 0 and outcome.drawn == 0 and outcome.kill == SURVIVES


@compiled
def next_event(pending: Pending) -> tuple[int, int]:
    """The cards that the next event takes from, or `UNKNOWN_CARDS`, and how many it takes."""
    known, outcome = pending.known, pending.outcome
    if outcome.healed:
        return known.discard if pending.pile_is_known else UNKNOWN_CARDS, outcome.healed
    if outcome.drawn:
        top = known.layers.count - 1
        pool = known.layers.cards[top] if known.board.players == 1 else UNKNOWN_CARDS
        return pool, min(outcome.drawn, known.layers.sizes[top])
    return known.board.castle & rank_cards(JACK + known.board.defeated // SUITS), 1


@compiled
def settle_event(pending: Pending, cards: int) -> None:
    """Lets the next event take these cards, or `UNKNOWN_CARDS`."""
    known, outcome = pending.known, pending.outcome
    if outcome.healed:
        add_bottom_layer(known.layers, outcome.healed, cards)
        known.discard = known.discard & ~cards if cards else UNKNOWN_CARDS
        outcome.healed = 0
    elif outcome.drawn:
        _draw(known, outcome, cards)
    else:
        _replace_enemy(pending, lowest(cards))


@compiled
def _draw(known: SeatView, outcome: Outcome, cards: int) -> None:
    layers, top = known.layers, known.layers.count - 1
    taken = min(outcome.drawn, layers.sizes[top])
    outcome.drawn -= taken
    known.hands[known.seat] |= cards
    layers.cards[top] = layers.cards[top] & ~cards if cards else UNKNOWN_CARDS
    layers.sizes[top] -= taken
    if layers.sizes[top] == 0:
        layers.count = top


@compiled
def _replace_enemy(pending: Pending, enemy: int) -> None:
    known = pending.known
    known.discard |= pending.table
    if pending.outcome.kill == EXACT_KILL:
        add_top_layer(known.layers, 1, 1 << pending.enemy)
    else:
        known.discard |= 1 << pending.enemy
    known.board.enemy = enemy
    known.board.castle ^= 1 << enemy
    pending.outcome.kill = SURVIVES


@compiled
def subsets(items: int, taken: int) -> int:
    """The binomial coefficient."""
    ways = 1
    for step in range(min(taken, items - taken)):
        ways = ways * (items - step) // (step + 1)
    return ways


@compiled
def next_subset(places: int) -> int:
    """The next larger number with as many bits set (Gosper's hack)."""
    carried = places + (places & -places)
    return carried | (places ^ carried) >> (lowest(places) + 2)


@compiled
def cards_at(pool: int, places: int) -> int:
    """Bit N of `places` stands for the pool's Nth card."""
    cards = 0
    while places and pool:
        cards |= (places & 1) << lowest(pool)
        pool, places = without_lowest(pool), places >> 1
    return cards
