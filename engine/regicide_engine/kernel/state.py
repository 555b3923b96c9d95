"""The records of a game: what all can see, what one player knows, and the whole truth."""

from ctypes import c_int8
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import ENEMIES, MAX_HAND, MAX_MOVES, MAX_PLAYERS
from regicide_engine.kernel.records import Array, Unsigned

PILE = 56
"""Room for every card, or for a layer per card."""

BySeat = Annotated[Array[int], int, MAX_PLAYERS]
SmallNumbers = Annotated[Array[int], c_int8, PILE]
Masks = Annotated[Array[int], int, PILE]
SmallNumber = Annotated[int, c_int8]


class Board(Protocol):
    """What lies open on the table. The rules of a turn need nothing else but the move."""

    players: int
    hand_limit: int
    health_bonus: int
    attack_bonus: int
    seat: int
    defeated: int
    enemy: int  # NO_CARD between a kill and the turning up of the next enemy
    castle: int  # the royals still face down
    damage: int
    shield: int
    pending_shield: int  # J2: Spades that start to shield if a Jester is played
    jesters_left: int
    yielded: int  # one bit per seat
    table: int
    tavern_size: int
    discard_size: int
    hand_sizes: BySeat
    paying: bool
    immunity_cancelled: bool
    # Like the two bonuses, these house rules are all 0 in the official game.
    solo_yield: bool
    never_yield: bool
    yield_after_play: bool
    set_bonus: SmallNumber  # added to SET_LIMIT
    ace_partner_bonus: SmallNumber  # added to ACE_PARTNER_LIMIT


class Outcome(Protocol):
    """What a move does, counted before any hidden card is turned."""

    damage: int
    shield: int
    healed: int
    drawn: int
    own_drawn: int
    kill: int  # SURVIVES, OVERKILL or EXACT_KILL
    blocked: bool  # immunity stopped one of the play's suits


class Layers(Protocol):
    """The tavern as a stack of sets in unknown order (K2). The last layer is the top."""

    count: int
    sizes: SmallNumbers
    cards: Masks  # may hold cards that were drawn unseen (K4)


class SeatView(Protocol):
    """What one player knows."""

    board: Board
    seat: int
    hands: BySeat  # the player's own hand, and the cards that the others are known to hold
    discard: int
    unplaced: int  # cards that fill the unnamed slots of the tavern, other hands and discard pile
    blurred: bool  # the player does not keep track of the discard pile
    layers: Layers


class Shuffled(Protocol):
    """The result of a shuffle, top first."""

    cards: SmallNumbers
    members: SmallNumbers
    keys: Annotated[Array[Unsigned], Unsigned, PILE]
    cuts: int  # in a series of samples, the most that share one order; 0 in a real game
    sample: int  # the place in that series


class World(Protocol):
    """A whole game, hidden cards included, with what the players have been able to track."""

    board: Board
    seed: Unsigned
    shuffles: int  # the number of the next shuffle
    hands: BySeat
    discard: int
    tavern: SmallNumbers  # the last card is the top
    enemies: Annotated[Array[int], c_int8, ENEMIES]
    layers: Layers
    could_hold: BySeat  # every card that a seat may have drawn, as far as the others can tell
    untracked: int  # cards whose place the players have lost track of
    blurred: bool
    outcome: Outcome  # of the last move
    shuffled: Shuffled  # scratch


class MoveList(Protocol):
    """Packed moves."""

    count: int
    moves: Annotated[Array[int], int, MAX_MOVES]
    ranked_cards: Annotated[Array[int], int, MAX_HAND]  # scratch: the hand by falling value
    value_from: Annotated[Array[int], int, MAX_HAND + 1]  # scratch: their total from here on
