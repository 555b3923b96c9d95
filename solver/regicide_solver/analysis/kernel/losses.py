"""The table of spots that are proved lost.

A proof that never got to the end of the first tavern holds whatever was discarded or healed, so
one entry serves all such spots, and its key is exact. Any other entry must also match a 64-bit
hash of the piles. A slot keeps its latest entry.
"""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import ENEMIES, MAX_JESTERS
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import attack_due
from regicide_engine.kernel.shuffle import split_mix
from regicide_solver.analysis.kernel.spot import HEALTHS, Deck, Spot

SLOTS = 1 << 19
LAST_STAMP = 2**32 - 1
_POINTS = max(HEALTHS)
"""More than any attack, and than the damage on a living enemy."""


class Loss(Protocol):
    """A lost spot, and what its proof rests on."""

    hand: int
    fight: int
    piles: np.uint64
    stamp: Annotated[int, np.uint32]  # of the deal; older entries count as empty
    reach: Annotated[int, np.int16]  # see `Frame`
    covers_less: bool
    over_pays: bool  # see `Dive`


@compiled
def _fight_of(spot: Spot) -> int:
    """All but the hand and the piles' cards, as one number."""
    board = spot.board
    fight = spot.top << ENEMIES | spot.captives
    fight = fight * ENEMIES + board.defeated
    fight = fight * _POINTS + board.damage
    fight = fight * _POINTS + attack_due(board)
    fight = fight * (MAX_JESTERS + 1) + board.jesters_left
    return fight << 1 | board.paying


@compiled
def _piles_of(spot: Spot) -> np.uint64:
    """The table needs no part in it: it holds the cards that are nowhere else."""
    return split_mix(spot.healed, spot.discard)


@compiled
def slot_of(spot: Spot, losses: Array[Loss]) -> int:
    """Where the spot's entry would be."""
    mixed = split_mix(split_mix(np.uint64(0), spot.hand), _fight_of(spot))
    return int(mixed >> np.uint64(1)) & len(losses) - 1


@compiled
def proves(loss: Loss, stamp: int, deck: Deck, spot: Spot) -> bool:
    """Whether the entry holds for this spot."""
    if loss.hand != spot.hand or loss.stamp != stamp or loss.fight != _fight_of(spot):
        return False
    return loss.reach < deck.first_end or loss.piles == _piles_of(spot)


@compiled
def claim(loss: Loss, stamp: int, spot: Spot) -> None:
    """Makes the entry this spot's."""
    loss.hand, loss.fight, loss.piles = spot.hand, _fight_of(spot), _piles_of(spot)
    loss.stamp = stamp
