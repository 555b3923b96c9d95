"""A solo game with every card known, small enough to copy at each move.

The engine's `advance` plays the rules. This module moves the hidden cards to match, as `world.py`
does, but tracks nobody's knowledge and never shifts the tavern.
"""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import (
    ALL_CARDS,
    DISCARD,
    ENEMIES,
    EXACT_KILL,
    FLIP_JESTER,
    HAND_LIMITS,
    HEALTH_STEP,
    JACK_HEALTH,
    MAX_JESTERS,
    SUITS,
    SURVIVES,
)
from regicide_engine.kernel.intrinsics import copy_record, highest
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import advance, is_won, kind_of
from regicide_engine.kernel.shuffle import shuffle, split_mix
from regicide_engine.kernel.state import PILE, Board, Outcome, Shuffled, World

HAND_LIMIT = HAND_LIMITS[0]
HEALTHS = tuple(JACK_HEALTH + HEALTH_STEP * (enemy // SUITS) for enemy in range(ENEMIES))
LONGEST_LINE = 2 * sum(HEALTHS) + MAX_JESTERS
"""Every play deals damage, and at most one payment follows it."""
_LONGEST_QUEUE = PILE + HAND_LIMIT * LONGEST_LINE


class Deck(Protocol):
    """What all the spots along one line of play share."""

    seed: np.uint64
    enemies: Annotated[Array[int], np.int8, ENEMIES]
    queue: Annotated[Array[int], np.int8, _LONGEST_QUEUE]  # the first tavern, then all healed cards
    first_end: int  # where the first tavern ends in the queue
    outcome: Outcome  # of the last move
    shuffled: Shuffled  # scratch


class Spot(Protocol):
    """The tavern is the captives, latest on top, and then `Deck.queue[top:end]`."""

    board: Board
    hand: int
    discard: int
    captives: int  # exactly defeated royals not yet drawn, one bit for each place in the castle
    top: int
    end: int
    shuffles: int  # the number of the next shuffle
    healed: np.uint64  # a hash of all that Hearts added to the queue


@compiled
def copy_world(world: World, deck: Deck, spot: Spot) -> None:
    """Starts a line of play at a solo game under the official rules."""
    size = world.board.tavern_size
    deck.seed, deck.first_end = world.seed, size
    for place in range(ENEMIES):
        deck.enemies[place] = world.enemies[place]
    deck.enemies[world.board.defeated] = world.board.enemy  # A sampled world leaves it out.
    for depth in range(size):
        deck.queue[depth] = world.tavern[size - 1 - depth]
    copy_record(spot.board, world.board)
    spot.hand, spot.discard, spot.shuffles = world.hands[0], world.discard, world.shuffles
    spot.captives, spot.top, spot.end, spot.healed = 0, 0, size, np.uint64(0)


@compiled
def step(deck: Deck, spot: Spot, move: int) -> None:
    """Makes a legal move. `deck.outcome` then says what it did."""
    outcome, table, kind = deck.outcome, spot.board.table, kind_of(move)
    cards = spot.hand if kind == FLIP_JESTER else move & ALL_CARDS
    advance(spot.board, move, outcome)
    spot.hand &= ~cards
    if kind in (DISCARD, FLIP_JESTER):
        spot.discard |= cards
    if outcome.healed:
        _heal(deck, spot, outcome.healed)
    for _ in range(outcome.drawn):
        _draw(deck, spot)
    if outcome.kill != SURVIVES:
        spot.discard |= table | cards
        _replace_enemy(deck, spot)


@compiled
def _heal(deck: Deck, spot: Spot, healed: int) -> None:
    """W1."""
    shuffle(spot.discard, deck.seed, spot.shuffles, deck.shuffled)
    spot.shuffles += 1
    before = spot.discard
    for place in range(healed):
        card = deck.shuffled.cards[place]
        deck.queue[spot.end + place] = card
        spot.discard ^= 1 << card
    spot.end += healed
    # Their order follows from the set and the shuffle's number.
    spot.healed = split_mix(spot.healed, before ^ spot.discard)


@compiled
def _draw(deck: Deck, spot: Spot) -> None:
    if spot.captives:
        place = highest(spot.captives)
        spot.captives ^= 1 << place
        spot.hand |= 1 << deck.enemies[place]
    else:
        spot.hand |= 1 << deck.queue[spot.top]
        spot.top += 1


@compiled
def _replace_enemy(deck: Deck, spot: Spot) -> None:
    """D2, D3."""
    board = spot.board
    if deck.outcome.kill == EXACT_KILL:
        spot.captives |= 1 << board.defeated - 1
    else:
        spot.discard |= 1 << deck.enemies[board.defeated - 1]
    if not is_won(board):
        board.enemy = deck.enemies[board.defeated]
        board.castle ^= 1 << board.enemy
