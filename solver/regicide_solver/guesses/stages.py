"""A sample of positions from games at mixed levels, reduced to a few numbers each.

`python -m scripts.stages` draws it again.
"""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regicide_engine.cards import cards_of
from regicide_engine.kernel.constants import MAX_PLAYERS, RANKS, ROYALS, SUITS
from regicide_engine.position.view import View

SAMPLE = Path(__file__).with_name("stages.npz")
TAVERN, BEATEN, FLIPS = range(3)
PARTNERS = range(3, 3 + MAX_PLAYERS - 1)
"""The columns that a position may leave out. A partner's has the cards short of a full hand."""
_LIKENESS = np.array([2.5, 0.5, 0.45, 1.5, 1.5, 1.5, 1.3, 10, 1.2, 2.5, 0.7])
"""For each column, the difference at which another position is still much like this one."""


def stage_of(view: View) -> str:
    """Its table's name in the file."""
    return f"{view.players}-{view.enemy % RANKS}"


def numbers_of(view: View) -> list[int]:
    """A row of the sample: the columns named above, and then those that are always known."""
    hand = view.hands[0]
    short = [view.hand_limit - size for size in view.hand_sizes]
    return [
        sum(size for size, _ in view.layers),
        SUITS - 1 - view.castle.bit_count() % SUITS,
        view.jesters - view.jesters_left if view.players == 1 else 0,
        *short[1:],
        *[0] * (MAX_PLAYERS - view.players),
        short[0],
        sum(card.value for card in cards_of(hand)),
        (hand & ROYALS).bit_count(),
        view.table.bit_count(),
        view.paying,
    ]


def games_like(view: View, unknown: list[int]) -> tuple[NDArray[np.int16], NDArray[np.float64]]:
    """The rows of this stage, and for each a weight that grows with its likeness to the view."""
    rows = _table(stage_of(view))
    gaps = (rows - numbers_of(view)) / _LIKENESS
    gaps[:, unknown] = 0
    # A heavy tail, as in Student's t, keeps many rows in play for a position that is like none.
    return rows, np.prod(1 + gaps**2 / 4, axis=1) ** -2.5


@functools.cache
def _table(stage: str) -> NDArray[np.int16]:
    with np.load(SAMPLE) as tables:
        return np.asarray(tables[stage].T, np.int16)
