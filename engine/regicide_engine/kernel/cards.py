"""Values and suits of cards and of sets of cards."""

from collections.abc import Iterable
from ctypes import c_int8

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
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import table


def subset_sums(numbers: Iterable[int]) -> list[int]:
    """For each set of the numbers, indexed by a bit for each, its sum."""
    sums = [0]
    for number in numbers:
        sums += [total + number for total in sums]
    return sums


_CARD_VALUES = table(c_int8, RANK_VALUES * SUITS + (0,) * MAX_JESTERS)
_SUIT_TOTALS = table(c_int8, subset_sums(RANK_VALUES))
_WORTH_AT_LEAST = table(
    int,
    (
        sum(ACES << rank for rank in range(RANKS) if RANK_VALUES[rank] >= value)
        for value in range(RANK_VALUES[KING] + 2)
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
