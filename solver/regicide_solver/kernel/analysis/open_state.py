"""A solo game with every card known, small enough to copy at each move.

The engine's `advance` plays the rules. This module moves the hidden cards to match, as `world.py`
does, but tracks nobody's knowledge and never shifts the tavern.
"""

from ctypes import c_int8
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import (
    ALL_CARDS,
    DISCARD,
    ENEMIES,
    EXACT_KILL,
    FLIP_JESTER,
    HEALTH_BONUS_RANGE,
    SUITS,
    SURVIVES,
    enemy_health,
)
from regicide_engine.kernel.intrinsics import copy_record, highest, unsigned
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.rules import advance, is_won, kind_of
from regicide_engine.kernel.shuffle import shuffle, split_mix
from regicide_engine.kernel.state import PILE, Board, Outcome, Shuffled, World

HEALTHS = tuple(enemy_health(enemy // SUITS, 0, 0) for enemy in range(ENEMIES))
"""Under the official rules."""
_LONGEST_QUEUE = PILE + sum(health + HEALTH_BONUS_RANGE[1] + PILE for health in HEALTHS)
"""A play heals no more cards than it deals damage, and a killing one no more than there are."""


class Deck(Protocol):
    """What all the states along one line of play share."""

    seed: Unsigned
    enemies: Annotated[Array[int], c_int8, ENEMIES]
    queue: Annotated[Array[int], c_int8, _LONGEST_QUEUE]  # the first tavern, then all healed cards
    first_end: int  # where the first tavern ends in the queue
    outcome: Outcome  # of the last move
    shuffled: Shuffled  # scratch


class OpenState(Protocol):
    """The tavern is the captives, latest on top, and then `Deck.queue[top:end]`."""

    board: Board
    hand: int
    discard: int
    captives: int  # exactly defeated royals not yet drawn, one bit for each place in the castle
    top: int
    end: int
    shuffles: int  # the number of the next shuffle
    healed: Unsigned  # a hash of all that Hearts added to the queue


def longest_line(board: Board) -> int:
    """Every play deals damage. A yield may come before it, and a payment after each of the two."""
    plays = sum(HEALTHS) + ENEMIES * int(board.health_bonus)
    return 2 * (plays + 1) * (1 + bool(board.solo_yield)) + int(board.jesters_left)


@compiled
def copy_world(world: World, deck: Deck, state: OpenState) -> None:
    """Starts a line of play at a solo game."""
    size = world.board.tavern_size
    deck.seed, deck.first_end = world.seed, size
    for place in range(ENEMIES):
        deck.enemies[place] = world.enemies[place]
    deck.enemies[world.board.defeated] = world.board.enemy  # A sampled world leaves it out.
    for depth in range(size):
        deck.queue[depth] = world.tavern[size - 1 - depth]
    copy_record(state.board, world.board)
    state.hand, state.discard, state.shuffles = world.hands[0], world.discard, world.shuffles
    state.captives, state.top, state.end, state.healed = 0, 0, size, unsigned(0)


@compiled
def step(deck: Deck, state: OpenState, move: int) -> None:
    """Makes a legal move. `deck.outcome` then says what it did."""
    outcome, table, kind = deck.outcome, state.board.table, kind_of(move)
    cards = state.hand if kind == FLIP_JESTER else move & ALL_CARDS
    advance(state.board, move, outcome)
    state.hand &= ~cards
    if kind in (DISCARD, FLIP_JESTER):
        state.discard |= cards
    if outcome.healed:
        _heal(deck, state, outcome.healed)
    for _ in range(outcome.drawn):
        _draw(deck, state)
    if outcome.kill != SURVIVES:
        state.discard |= table | cards
        _replace_enemy(deck, state)


@compiled
def _heal(deck: Deck, state: OpenState, healed: int) -> None:
    """W1."""
    shuffle(state.discard, deck.seed, state.shuffles, deck.shuffled)
    state.shuffles += 1
    before = state.discard
    for place in range(healed):
        card = deck.shuffled.cards[place]
        deck.queue[state.end + place] = card
        state.discard ^= 1 << card
    state.end += healed
    # Their order follows from the set and the shuffle's number.
    state.healed = split_mix(state.healed, before ^ state.discard)


@compiled
def _draw(deck: Deck, state: OpenState) -> None:
    if state.captives:
        place = highest(state.captives)
        state.captives ^= 1 << place
        state.hand |= 1 << deck.enemies[place]
    else:
        state.hand |= 1 << deck.queue[state.top]
        state.top += 1


@compiled
def _replace_enemy(deck: Deck, state: OpenState) -> None:
    """D2, D3."""
    board = state.board
    if deck.outcome.kill == EXACT_KILL:
        state.captives |= 1 << board.defeated - 1
    else:
        state.discard |= 1 << deck.enemies[board.defeated - 1]
    if not is_won(board):
        board.enemy = deck.enemies[board.defeated]
        board.castle ^= 1 << board.enemy
