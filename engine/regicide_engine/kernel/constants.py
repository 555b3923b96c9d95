"""The numbers of the game, and how cards and moves are packed into integers.

A card is its index, 13 x suit + rank. A set of cards is a signed 64-bit mask of those indices.
This module imports nothing, so code that must start fast can share it with the kernel.
"""

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SUITS = 4
RANKS = 13
ACE, JACK, QUEEN, KING = 0, 10, 11, 12
RANK_VALUES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20)
FIRST_JESTER = SUITS * RANKS
MAX_JESTERS = 2
CARDS = FIRST_JESTER + MAX_JESTERS
NO_CARD = -1

ONE_SUIT = (1 << RANKS) - 1
"""Every Club. Shift it left by `RANKS * suit` for another suit."""
ACES = sum(1 << (RANKS * suit) for suit in range(SUITS))
"""Every Ace. Shift it left by `rank` for another rank."""
ALL_CLUBS, ALL_DIAMONDS, ALL_HEARTS, ALL_SPADES = (ONE_SUIT << (RANKS * s) for s in range(SUITS))
ROYALS = ACES << JACK | ACES << QUEEN | ACES << KING
NUMBERS = ((1 << FIRST_JESTER) - 1) & ~ROYALS
JESTERS = ((1 << MAX_JESTERS) - 1) << FIRST_JESTER
ALL_CARDS = (1 << CARDS) - 1

MAX_PLAYERS = 4
HAND_LIMITS = (8, 7, 6, 5)
"""By number of players, from one."""
JESTER_COUNTS = (2, 0, 1, 2)
"""By number of players, from one. In solo they are set aside; otherwise they are cards."""
MAX_HAND = 12
"""The largest hand limit that a house rule may set."""

ENEMIES = 12
JACK_HEALTH, HEALTH_STEP = 20, 10
JACK_ATTACK, ATTACK_STEP = 10, 5
HEALTH_BONUS_RANGE = (1 - JACK_HEALTH, 40)
ATTACK_BONUS_RANGE = (-JACK_ATTACK, 20)
SET_LIMIT = 10
"""P3: the most that several cards of one rank may total."""
MAX_SET_LIMIT = 18
"""H5: two Nines."""
ACE_PARTNER_LIMIT = RANK_VALUES[KING]
"""P2: the most that the card played with an Ace may be worth, which is no limit."""

PLAY, DISCARD, YIELD, FLIP_JESTER = range(4)
"""Kinds of move. A move is `cards | kind << KIND_SHIFT | next_player << NEXT_PLAYER_SHIFT`."""
KIND_SHIFT = CARDS
KIND_MASK = 3
NEXT_PLAYER_SHIFT = KIND_SHIFT + 2
MAX_MOVES = 1024
"""Above C(12, 6) + 1: discards with no card to spare never contain one another."""

SURVIVES, OVERKILL, EXACT_KILL = range(3)
"""What a move does to the enemy."""


def enemy_health(ranks_above_jack: int, bonus: int, damage: int) -> int:
    """S3, H3, D1. `rules.py` compiles it."""
    return JACK_HEALTH + HEALTH_STEP * ranks_above_jack + bonus - damage


def enemy_attack(ranks_above_jack: int, bonus: int, shield: int) -> int:
    """Shields never make it negative (S3, H3, W5). `rules.py` compiles it."""
    return max(0, JACK_ATTACK + ATTACK_STEP * ranks_above_jack + bonus - shield)
