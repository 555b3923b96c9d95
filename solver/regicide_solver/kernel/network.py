"""The value network: sparse inputs, 256, 32 and 32 ReLU units, and four sigmoid outputs.

The first layer is 16-bit whole numbers, so an input costs one row of additions. The second layer
adds one scaled row for each unit that is above zero, which most are not.
"""

from typing import Annotated, Any, Protocol

import numpy as np

from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.inputs import INPUTS, Features
from regicide_solver.kernel.vectors import (
    LANES_PER_WORD,
    plus,
    positive_lanes,
    relu,
    row,
    set_row,
    times,
)

WIDE, NARROW = 256, 32
FIRST_LAYER_SCALE = 512
"""A first-layer weight of 1.0 is stored as this, which leaves sums room up to 64.0."""

WIN, WIN_KEEPING_ONE, WIN_KEEPING_TWO, SHARE_BEATEN = range(4)
"""The outputs: the chance to win, to win with one or two solo Jesters to spare, and the expected
share of the enemies beaten."""
OUTPUTS = 4

Matrix = Any
"""An array field of two dimensions, which is read with `row`."""


class Network(Protocol):
    """The last row of each float layer is its bias."""

    first: Annotated[Matrix, np.int16, INPUTS, WIDE]
    second: Annotated[Matrix, np.float32, WIDE + 1, NARROW]  # takes the first layer's scaled sums
    third: Annotated[Matrix, np.float32, NARROW + 1, NARROW]
    last: Annotated[Matrix, np.float32, NARROW + 1, OUTPUTS]


class Activations(Protocol):
    """Each layer's sums. A pass sets the negative ones of the narrow layers to zero."""

    first: Annotated[Array[float], np.int16, WIDE]
    second: Annotated[Array[float], np.float32, NARROW]
    third: Annotated[Array[float], np.float32, NARROW]
    last: Annotated[Array[float], np.float32, OUTPUTS]


@compiled
def add_features(
    network: Network, features: Features, start: Matrix, start_row: int, out: Matrix, out_row: int
) -> None:
    """Sets a row of first-layer sums to another such row plus the features' weights."""
    total = row(start, start_row)
    for i in range(features.count):
        total = plus(total, row(network.first, features.active[i]))
    set_row(out, out_row, total)


@compiled
def finish_pass(network: Network, sums: Activations) -> None:
    """Runs the layers after the first."""
    _sparse_layer(sums.first, network.second, sums.second)
    _dense_layer(sums.second, network.third, sums.third)
    _dense_layer(sums.third, network.last, sums.last)


@compiled
def _sparse_layer(sums: Array[float], weights: Matrix, out: Array[float]) -> None:
    total = row(weights, WIDE)
    for word in range(WIDE // LANES_PER_WORD):
        active = positive_lanes(sums, word)
        while active:
            unit = word * LANES_PER_WORD + lowest(active)
            active = without_lowest(active)
            total = plus(total, times(row(weights, unit), sums[unit]))
    set_row(out, 0, total)


@compiled
def _dense_layer(sums: Array[float], weights: Matrix, out: Array[float]) -> None:
    """So few units are quicker to add than to skip. Two running totals halve the latency."""
    set_row(sums, 0, relu(row(sums, 0)))
    even = plus(row(weights, NARROW), times(row(weights, 0), sums[0]))
    odd = times(row(weights, 1), sums[1])
    for unit in range(2, NARROW, 2):
        even = plus(even, times(row(weights, unit), sums[unit]))
        odd = plus(odd, times(row(weights, unit + 1), sums[unit + 1]))
    set_row(out, 0, plus(even, odd))
