"""Values and suits of cards and of sets of cards."""

from typing import cast

import numpy as np

from regicide_engine.kernel.constants import (
    ACES,
    FIRST_JESTER,
    JESTERS,
    KING,
    MAX_JESTERS,
    ONE_SUIT,
    RANK_VALUES,
    RANKS,
    SUITS,
)
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array

_CARD_VALUES = cast(Array[int], np.array(RANK_VALUES * SUITS + (0,) * MAX_JESTERS, np.int8))
_RANK_BITS = np.arange(ONE_SUIT + 1)[:, None] >> np.arange(RANKS) & 1
_SUIT_TOTALS = cast(Array[int], (_RANK_BITS * RANK_VALUES).sum(axis=1).astype(np.int8))
_WORTH_AT_LEAST = cast(
    Array[int],
    np.array(
        [
            sum(1 << card for card in range(FIRST_JESTER) if RANK_VALUES[card % RANKS] >= value)
            for value in range(RANK_VALUES[KING] + 2)
        ]
    ),
)


@compiled
def card_value(card: int) -> int:
    """S4."""
    return _CARD_VALUES[card]


@compiled
def worth_at_least(value: int) -> int:
    """Every card of this value or more, but the Jesters."""
    return _WORTH_AT_LEAST[min(value, len(_WORTH_AT_LEAST) - 1)]


@compiled
def suit_of(card: int) -> int:
    """The suit of any card but a Jester."""
    return card // RANKS


@compiled
def suit_cards(suit: int) -> int:
    """Every card of a suit."""
    return ONE_SUIT << (RANKS * suit)


@compiled
def rank_cards(rank: int) -> int:
    """Every card of a rank."""
    return ACES << rank


@compiled
def suit_value(cards: int, suit: int) -> int:
    """The total of those cards that are of one suit."""
    return _SUIT_TOTALS[(cards >> (RANKS * suit)) & ONE_SUIT]


@compiled
def total_value(cards: int) -> int:
    """The total of a set of cards."""
    total = 0
    for shift in range(0, FIRST_JESTER, RANKS):
        total += _SUIT_TOTALS[(cards >> shift) & ONE_SUIT]
    return total


@compiled
def ranks_in(cards: int) -> int:
    """One bit for each rank that is among the cards."""
    cards &= ~JESTERS
    cards |= cards >> 2 * RANKS
    return (cards | cards >> RANKS) & ONE_SUIT


@compiled
def suits_in(cards: int) -> int:
    """One bit for each suit that is among the cards."""
    suits = 0
    for suit in range(SUITS):
        suits |= (cards & suit_cards(suit) != 0) << suit
    return suits
