"""A checked and completed position: all that the search is ever told."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """What the player to move knows (K1 to K4). Sets of cards are masks.

    No card is in two sets. Of two Jesters, the first one met in field order is the lower bit.
    """

    players: int
    hand_limit: int
    jesters: int
    """How many the game has: set aside in solo, otherwise among the cards."""
    health_bonus: int
    attack_bonus: int
    solo_yield: bool

    enemy: int
    """The index of the face-up royal."""
    castle: int
    """The royals still to come, without the enemy."""
    paying: bool
    damage: int
    shield: int
    pending_shield: int
    immunity_cancelled: bool
    jesters_left: int
    yielded: tuple[bool, ...]
    """By seat; the mover is seat 0."""
    hand_sizes: tuple[int, ...]
    """By seat."""

    hands: tuple[int, ...]
    """By seat: the mover's whole hand, then the cards that each partner is known to hold."""
    table: int
    discard: int
    """The cards known to be in the discard pile."""
    discard_size: int
    layers: tuple[tuple[int, int], ...]
    """The tavern, top first, as (size, cards); no size is 0. Surplus cards are with partners."""
    unplaced: int
    """Exactly the cards that fill the unnamed slots of tavern, partners and discard pile."""
