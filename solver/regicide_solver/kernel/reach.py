"""What a hand could do with its next play, found with a few bit operations."""

from regicide_engine.kernel.cards import card_value, rank_cards, ranks_in
from regicide_engine.kernel.constants import (
    ACES,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_HEARTS,
    JACK,
    KING,
    MAX_SET_TOTAL,
    QUEEN,
    RANK_VALUES,
)
from regicide_engine.kernel.intrinsics import count, highest, lowest, without_lowest
from regicide_engine.kernel.jit import compiled

_SET_RANKS = 0b11110  # twos to fives
_MAX_TOTAL = 62
_JACK_VALUE, _QUEEN_VALUE, _KING_VALUE = RANK_VALUES[JACK:]
_KILLS, _KILLS_EXACTLY, _DIAMONDS_KILL, _DIAMONDS_KILL_EXACTLY, _HEARTS_KILL = 1, 2, 4, 8, 16


@compiled
def _values(cards: int) -> int:
    ranks = ranks_in(cards)
    numbers = (ranks & ((1 << JACK) - 1)) << 1
    jack, queen, king = ranks >> JACK & 1, ranks >> QUEEN & 1, ranks >> KING
    return numbers | jack << _JACK_VALUE | queen << _QUEEN_VALUE | king << _KING_VALUE


@compiled
def play_totals(hand: int, wanted: int) -> int:
    """Bit N is set if the hand has a play of total N with one of the wanted cards. So is bit 0."""
    wanted &= hand
    totals = 1 | _values(wanted)
    aces = hand & ACES
    if aces:
        companions = hand if aces & wanted else wanted
        totals |= _values(companions & ~ACES) << 1
        if aces & wanted and count(aces) > 1:
            totals |= 1 << 2
    ranks = ranks_in(wanted) & _SET_RANKS
    while ranks:
        value, cards = card_value(lowest(ranks)), count(hand & rank_cards(lowest(ranks)))
        sets = (cards > 1) << 2 * value | (cards > 2) << 3 * value | (cards > 3) << 4 * value
        totals |= sets & ((2 << MAX_SET_TOTAL) - 1)
        ranks = without_lowest(ranks)
    return totals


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
    return options | _DIAMONDS_KILL * (diamonds != 0) | _DIAMONDS_KILL_EXACTLY * (
        diamonds & 1
    ), most
