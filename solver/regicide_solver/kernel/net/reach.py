"""What a hand could do with its next few plays, found with a few bit operations."""

from typing import NamedTuple, cast

import numpy as np

from regicide_engine.kernel.cards import card_value, ranks_in
from regicide_engine.kernel.constants import (
    ACES,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_HEARTS,
    FIRST_JESTER,
    JACK,
    KING,
    QUEEN,
    RANK_VALUES,
    RANKS,
)
from regicide_engine.kernel.intrinsics import count, highest, lowest, without_lowest
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array

_TWOS, _THREES, _FOURS, _FIVES = (1 << rank for rank in range(1, 5))
_MAX_TOTAL = 62
_JACK_VALUE, _QUEEN_VALUE, _KING_VALUE = RANK_VALUES[JACK:]
_KILLS, _KILLS_EXACTLY, _DIAMONDS_KILL, _DIAMONDS_KILL_EXACTLY, _HEARTS_KILL = 1, 2, 4, 8, 16
_WORTH_AT_LEAST = cast(
    Array[int],
    np.array(
        [
            sum(1 << card for card in range(FIRST_JESTER) if RANK_VALUES[card % RANKS] >= value)
            for value in range(_MAX_TOTAL + 2)
        ]
    ),
)


class Stamina(NamedTuple):
    """How a hand would fare one card at a time. A count of 4 means more than three."""

    cards_to_kill: int
    cards_to_pay: int
    exact_ways: int  # bit 0: two cards kill exactly; bit 1: three do


@compiled
def _values(cards: int) -> int:
    ranks = ranks_in(cards)
    numbers = (ranks & ((1 << JACK) - 1)) << 1
    jack, queen, king = ranks >> JACK & 1, ranks >> QUEEN & 1, ranks >> KING
    return numbers | jack << _JACK_VALUE | queen << _QUEEN_VALUE | king << _KING_VALUE


@compiled
def _set_totals(hand: int, ranks: int) -> int:
    """P3, for the given ranks. Each rank's bit is moved to the total of its set."""
    clubs, diamonds, hearts, spades = hand, hand >> RANKS, hand >> 2 * RANKS, hand >> 3 * RANKS
    both_minor, both_major = clubs & diamonds, hearts & spades
    any_minor, any_major = clubs | diamonds, hearts | spades
    two = ranks & (both_minor | both_major | any_minor & any_major)
    three = ranks & (both_minor & any_major | both_major & any_minor)
    four = ranks & both_minor & both_major
    pairs = (two & _TWOS) << 3 | (two & _THREES) << 4 | (two & _FOURS) << 5 | (two & _FIVES) << 6
    return pairs | (three & _TWOS) << 5 | (three & _THREES) << 7 | (four & _TWOS) << 7


@compiled
def play_totals(hand: int, wanted: int) -> int:
    """Bit N is set if the hand has a play of total N with one of the wanted cards. So is bit 0."""
    wanted &= hand
    aces = hand & ACES
    companions = (hand if aces & wanted else wanted) if aces else 0
    two_aces = (aces & wanted != 0) & (count(aces) > 1)
    with_an_ace = _values(companions & ~ACES) << 1 | two_aces << 2
    return 1 | _values(wanted) | with_an_ace | _set_totals(hand, ranks_in(wanted))


@compiled
def kill_options(hand: int, powers: int, health: int) -> tuple[int, int]:
    """The ways in which one play could kill, a bit each, and the most damage that it could do."""
    clubs = ALL_CLUBS & powers
    plain, doubled = play_totals(hand & ~clubs, hand), play_totals(hand, clubs)
    most = max(highest(plain), 2 * highest(doubled))
    if most < health:
        return 0, most
    health = min(health, _MAX_TOTAL)
    diamonds = play_totals(hand & ~clubs, ALL_DIAMONDS & powers) >> health
    hearts = play_totals(hand & ~clubs, ALL_HEARTS & powers) >> health
    exact = (plain >> health | (doubled >> (health >> 1) & ~health)) & 1
    options = _KILLS | _KILLS_EXACTLY * exact | _HEARTS_KILL * (hearts != 0)
    options |= _DIAMONDS_KILL * (diamonds != 0) | _DIAMONDS_KILL_EXACTLY * (diamonds & 1)
    return options, most


@compiled
def killers(powers: int, health: int) -> int:
    """Every card that would kill if it were played alone."""
    health = min(health, _MAX_TOTAL + 1)
    return _WORTH_AT_LEAST[health] | _WORTH_AT_LEAST[(health + 1) >> 1] & ALL_CLUBS & powers


@compiled
def stamina(hand: int, powers: int, health: int, attack: int) -> Stamina:
    """Bit N of `after_two` is set if two of the cards leave the enemy N health, and so on."""
    doubled, unhurt = ALL_CLUBS & powers, 1 << min(health, _MAX_TOTAL)
    after_one = after_two = after_three = 0
    damages = values = (0, 0, 0)
    while hand:
        card = lowest(hand)
        hand = without_lowest(hand)
        value = card_value(card)
        damage = value << (doubled >> card & 1)
        after_three |= after_two >> damage
        after_two |= after_one >> damage
        after_one |= unhurt >> damage
        damages, values = _best_totals(damages, damage), _best_totals(values, value)
    exact_ways = after_two & 1 | (after_three & 1) << 1
    return Stamina(_cards_needed(damages, health), _cards_needed(values, attack), exact_ways)


@compiled
def _best_totals(totals: tuple[int, int, int], added: int) -> tuple[int, int, int]:
    """The most that one, two and three cards come to, once another card is added."""
    one, two, three = totals
    return max(one, added), max(two, one + added), max(three, two + added)


@compiled
def _cards_needed(totals: tuple[int, int, int], wanted: int) -> int:
    one, two, three = totals
    return int(wanted > 0) + int(one < wanted) + int(two < wanted) + int(three < wanted)
