"""The value network: sparse inputs, three layers of ReLU units, and four sigmoid outputs.

The two large layers are 16-bit whole numbers, so an input costs one row of additions, and a pair of
first-layer units one multiply-add for all the units above.
"""

from typing import Annotated, Any, Protocol

import numpy as np

from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.inputs import INPUTS, Features
from regicide_solver.kernel.net.vectors import (
    LANES_PER_WORD,
    PART,
    Vector,
    as_floats,
    at_least,
    at_most,
    busy_pairs,
    filled,
    pair_products,
    part,
    plus,
    product,
    quotient,
    row,
    set_row,
    times,
)

PARTS = 3
WIDE, NARROW = PARTS * PART, 32
FIRST_LAYER_SCALE = 512
"""A first-layer weight of 1.0 is stored as this, which leaves sums room up to 64.0."""
SECOND_LAYER_SCALE = 2048
"""The same for the second layer, whose weights have room up to 16.0 and sums up to 2,048.0."""

WIN, WIN_KEEPING_ONE, WIN_KEEPING_TWO, SHARE_BEATEN = range(4)
"""The outputs: the chance to win, to win with one or two solo Jesters to spare, and the expected
share of the enemies beaten."""
OUTPUTS = 4

_MAX_LOGIT = 15.0
"""Keeps a 32-bit sigmoid below 1, so that no estimate equals a certain win."""
_SERIES_TERMS, _SQUARINGS = 4, 6

Matrix = Any
"""An array field of two dimensions, which is read with `row`."""
WideRow = tuple[Vector, Vector, Vector]


class Network(Protocol):
    """The last row of each float layer is its bias."""

    first: Annotated[Matrix, np.int16, INPUTS, WIDE]
    second: Annotated[Matrix, np.int16, WIDE // 2, 2 * NARROW]  # a row interleaves two units
    second_bias: Annotated[Matrix, np.float32, NARROW]
    third: Annotated[Matrix, np.float32, NARROW + 1, NARROW]
    last: Annotated[Matrix, np.float32, NARROW + 1, OUTPUTS]


class Activations(Protocol):
    """Each hidden layer's units."""

    first: Annotated[Array[float], np.int16, WIDE]
    second: Annotated[Array[float], np.float32, NARROW]
    third: Annotated[Array[float], np.float32, NARROW]


@compiled
def wide_row(matrix: Matrix, index: int) -> WideRow:
    """A row of `WIDE` elements."""
    start = PARTS * index
    return part(matrix, start), part(matrix, start + 1), part(matrix, start + 2)


@compiled
def set_wide_row(matrix: Matrix, index: int, values: WideRow) -> None:
    """Stores a row of `WIDE` elements."""
    set_row(matrix, PARTS * index, values[0])
    set_row(matrix, PARTS * index + 1, values[1])
    set_row(matrix, PARTS * index + 2, values[2])


@compiled
def wide_plus(left: WideRow, right: WideRow) -> WideRow:
    """The sum, element by element."""
    return plus(left[0], right[0]), plus(left[1], right[1]), plus(left[2], right[2])


@compiled
def add_features(
    network: Network, features: Features, start: Matrix, start_row: int, out: Matrix, out_row: int
) -> None:
    """Sets a row of first-layer sums to another such row plus the features' weights."""
    total = wide_row(start, start_row)
    for i in range(features.count):
        total = wide_plus(total, wide_row(network.first, features.active[i]))
    set_wide_row(out, out_row, total)


@compiled
def finish_pass(network: Network, sums: Matrix, sums_row: int, units: Activations) -> Vector:
    """The outputs, given a row of first-layer sums."""
    for index in range(PARTS):
        set_row(units.first, index, at_least(part(sums, PARTS * sums_row + index), 0))
    second = times(_second_sums(network, units), 1.0 / (FIRST_LAYER_SCALE * SECOND_LAYER_SCALE))
    set_row(units.second, 0, at_least(plus(second, row(network.second_bias, 0)), 0.0))
    set_row(units.third, 0, at_least(_narrow_sums(units.second, network.third), 0.0))
    return _sigmoid(_narrow_sums(units.third, network.last))


@compiled
def _second_sums(network: Network, units: Activations) -> Vector:
    """Most units are 0, and are skipped. Two totals take turns, so neither is waited for."""
    total = other = filled(pair_products(row(network.second, 0), units.first, 0), 0)
    for index in range(PARTS):
        busy = busy_pairs(units.first, index)
        while busy:
            pair = LANES_PER_WORD * index + lowest(busy)
            busy = without_lowest(busy)
            products = pair_products(row(network.second, pair), units.first, pair)
            total, other = other, plus(total, products)
    return as_floats(plus(total, other))


@compiled
def _narrow_sums(units: Array[float], weights: Matrix) -> Vector:
    first = plus(row(weights, NARROW), times(row(weights, 0), units[0]))
    second, third = times(row(weights, 1), units[1]), times(row(weights, 2), units[2])
    fourth = times(row(weights, 3), units[3])
    for unit in range(4, NARROW, 4):
        first = plus(first, times(row(weights, unit), units[unit]))
        second = plus(second, times(row(weights, unit + 1), units[unit + 1]))
        third = plus(third, times(row(weights, unit + 2), units[unit + 2]))
        fourth = plus(fourth, times(row(weights, unit + 3), units[unit + 3]))
    return plus(plus(first, second), plus(third, fourth))


@compiled
def _sigmoid(logits: Vector) -> Vector:
    """The exponential is a Taylor series of a small fraction, squared up again.

    Unlike the C library's, it runs on all lanes at once and is the same on every system.
    """
    small = times(at_most(at_least(logits, -_MAX_LOGIT), _MAX_LOGIT), -1.0 / (1 << _SQUARINGS))
    power = one = filled(logits, 1.0)
    for term in range(_SERIES_TERMS, 0, -1):
        power = plus(one, product(power, times(small, 1.0 / term)))
    for _ in range(_SQUARINGS):
        power = product(power, power)
    return quotient(one, plus(one, power))
