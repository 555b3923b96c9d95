"""What a hand could do with its next few plays, found with a few bit operations."""

from typing import NamedTuple

from regicide_engine.kernel.cards import card_value, ranks_in, subset_sums, worth_at_least
from regicide_engine.kernel.constants import (
    ACES,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_HEARTS,
    JACK,
    KING,
    MAX_SET_LIMIT,
    QUEEN,
    RANK_VALUES,
    RANKS,
)
from regicide_engine.kernel.intrinsics import (
    count,
    highest,
    lowest,
    without_lowest,
)
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import table
from regicide_engine.kernel.rules import ace_partner_limit, set_limit
from regicide_engine.kernel.state import Board

_MAX_TOTAL = 62
_JACK_VALUE, _QUEEN_VALUE, _KING_VALUE = RANK_VALUES[JACK:]
_KILLS, _KILLS_EXACTLY, _DIAMONDS_KILL, _DIAMONDS_KILL_EXACTLY, _HEARTS_KILL = 1, 2, 4, 8, 16
_SET_VALUES = range(1, MAX_SET_LIMIT // 2 + 1)
_SET_RANKS = (1 << len(_SET_VALUES)) - 2
"""One bit for each rank that can form a set, which an Ace cannot."""
_TOTALS_OF_TWO, _TOTALS_OF_THREE, _TOTALS_OF_FOUR = (
    table(int, subset_sums(1 << cards * value for value in _SET_VALUES)) for cards in (2, 3, 4)
)
"""By some ranks, a bit each: the totals of so many cards of one of them, a bit each."""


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
    """P3, for the given ranks, before its limit."""
    ranks &= _SET_RANKS
    clubs, diamonds, hearts, spades = hand, hand >> RANKS, hand >> 2 * RANKS, hand >> 3 * RANKS
    both_minor, both_major = clubs & diamonds, hearts & spades
    any_minor, any_major = clubs | diamonds, hearts | spades
    two = ranks & (both_minor | both_major | any_minor & any_major)
    three = ranks & (both_minor & any_major | both_major & any_minor)
    four = ranks & both_minor & both_major
    return _TOTALS_OF_TWO[two] | _TOTALS_OF_THREE[three] | _TOTALS_OF_FOUR[four]


@compiled
def up_to(total: int) -> int:
    """A bit for each total from 0 to this one."""
    return (2 << total) - 1


@compiled
def play_totals(board: Board, hand: int, wanted: int) -> int:
    """Bit N is set if the hand has a play of total N with one of the wanted cards. So is bit 0."""
    wanted &= hand
    aces = hand & ACES
    companions = (hand if aces & wanted else wanted) if aces else 0
    two_aces = (aces & wanted != 0) & (count(aces) > 1)
    with_an_ace = _values(companions & ~ACES) << 1 | two_aces << 2
    sets = _set_totals(hand, ranks_in(wanted)) & up_to(set_limit(board))
    return 1 | _values(wanted) | with_an_ace & up_to(ace_partner_limit(board) + 1) | sets


@compiled
def kill_options(board: Board, hand: int, powers: int, health: int) -> tuple[int, int]:
    """The ways in which one play could kill, a bit each, and the most damage that it could do."""
    clubs = ALL_CLUBS & powers
    plain, doubled = play_totals(board, hand & ~clubs, hand), play_totals(board, hand, clubs)
    most = max(highest(plain), 2 * highest(doubled))
    if most < health:
        return 0, most
    health = min(health, _MAX_TOTAL)
    diamonds = play_totals(board, hand & ~clubs, ALL_DIAMONDS & powers) >> health
    hearts = play_totals(board, hand & ~clubs, ALL_HEARTS & powers) >> health
    exact = (plain >> health | (doubled >> (health >> 1) & ~health)) & 1
    options = _KILLS | _KILLS_EXACTLY * exact | _HEARTS_KILL * (hearts != 0)
    options |= _DIAMONDS_KILL * (diamonds != 0) | _DIAMONDS_KILL_EXACTLY * (diamonds & 1)
    return options, most


@compiled
def least_overpayment(hand: int, attack: int) -> int:
    """The least value that paying the attack wastes; more than any card's if it cannot be paid."""
    totals = 1
    while hand:
        totals |= totals << card_value(lowest(hand))
        hand = without_lowest(hand)
    return lowest(totals >> attack | 1 << _KING_VALUE)


@compiled
def killers(powers: int, health: int) -> int:
    """Every card that would kill if it were played alone."""
    return worth_at_least(health) | worth_at_least((health + 1) >> 1) & ALL_CLUBS & powers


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
