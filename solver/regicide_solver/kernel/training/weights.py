"""A network's weights in full precision, and the loops that run over all of them."""

import math
from ctypes import c_float, c_int16
from typing import Annotated, Protocol

from regicide_engine.kernel.intrinsics import nearest, single, unsigned
from regicide_engine.kernel.native import entry_point
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.inputs import INPUTS
from regicide_solver.kernel.net.layers import NARROW, OUTPUTS, SCREEN, TOWER, TOWERS, Matrix
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, MAX_DEPTH, MAX_WIDTH, WIDE

MAX_WEIGHT = 8.0
WEIGHT_DECAY = 0.02
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.995
_EPSILON = 1e-4
"""Gradients are sums over a batch, so this is tiny beside them."""

Floats = Array[Annotated[float, c_float]]
"""One 64-bit operand would halve the speed of a loop over them, hence each `single` here."""


class Parameters(Protocol):
    """One 32-bit float for each weight of a `Network`, with a row for each unit."""

    first: Annotated[Matrix, c_float, MAX_BLOCKS, INPUTS, WIDE]
    second: Annotated[Matrix, c_float, MAX_WIDTH, NARROW]
    tower_entry: Annotated[Matrix, c_float, TOWERS, MAX_WIDTH, TOWER]
    tower_floors: Annotated[Matrix, c_float, TOWERS, MAX_DEPTH - 1, TOWER, TOWER]
    tower_biases: Annotated[Matrix, c_float, TOWERS, MAX_DEPTH, TOWER]
    tower_exit: Annotated[Matrix, c_float, TOWERS, TOWER, NARROW]
    screen_first: Annotated[Matrix, c_float, INPUTS, SCREEN]
    screen_last: Annotated[Matrix, c_float, SCREEN]
    second_bias: Annotated[Matrix, c_float, NARROW]
    third: Annotated[Matrix, c_float, NARROW + 1, NARROW]
    last: Annotated[Matrix, c_float, NARROW + 1, OUTPUTS]


@entry_point
def round_weights(weights: Floats, scale: int, out: Array[Annotated[int, c_int16]]) -> None:
    """As a network plays with them."""
    for i in range(len(weights)):
        kept = min(max(weights[i], single(-MAX_WEIGHT)), single(MAX_WEIGHT))
        out[i] = int(nearest(kept * single(scale)))


@entry_point
def adam(
    weights: Floats, slopes: Floats, means: Floats, squares: Floats, columns: int, rate: float
) -> None:
    """One step, which clears the slopes. It leaves alone the row of an input that was never on."""
    step, kept = single(rate), single(1.0 - rate * WEIGHT_DECAY)
    for start in range(0, len(weights), columns):
        is_used = False
        for i in range(start, start + columns):
            is_used |= slopes[unsigned(i)] != 0
        for place in range(start, start + columns * is_used):
            i = unsigned(place)  # Which spares the test for an index from the end.
            slope, slopes[i] = slopes[i], 0.0
            means[i] = mean = single(_MOMENTUM) * means[i] + single(1 - _MOMENTUM) * slope
            square = single(_SQUARE_MOMENTUM) * squares[i]
            squares[i] = square = square + single(1 - _SQUARE_MOMENTUM) * slope * slope
            # The floor takes the place of Adam's bias correction: no step is longer than the rate.
            size = math.sqrt(max(square, mean * mean)) + single(_EPSILON)
            weights[i] = kept * weights[i] - step * mean / size
