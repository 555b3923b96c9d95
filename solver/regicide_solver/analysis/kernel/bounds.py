"""Losses that need no search. Each holds for any part of the hand too, whatever the piles are."""

from typing import cast

import numpy as np

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import ALL_DIAMONDS, ENEMIES
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import attack_due
from regicide_solver.analysis.kernel.spot import HEALTHS, Spot

_HEALTH_FROM = cast(Array[int], np.array([sum(HEALTHS[place:]) for place in range(ENEMIES)]))


@compiled
def is_hopeless(spot: Spot) -> bool:
    """Whether the hand cannot pay, or can never draw again and is too weak for the castle."""
    board = spot.board
    if board.jesters_left:
        return False
    spare = total_value(spot.hand) - (attack_due(board) if board.paying else 0)
    if spot.hand & ALL_DIAMONDS:
        return spare <= 0
    return 2 * spare < _HEALTH_FROM[board.defeated] - board.damage
