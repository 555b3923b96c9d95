"""The value network: sparse inputs, three layers of ReLU units, and four sigmoid outputs.

The large layers are 16-bit whole numbers, so an input costs one row of additions, and a pair of
units one multiply-add for all the units above. The first layer is one or more blocks wide. A deep
network also has a tower of residual layers for each rank of enemy, which adds to the second layer.
Its size is data, not a type, so that one compiled search serves every network.
"""

from ctypes import c_float, c_int16
from typing import Annotated, Any, Protocol

from regicide_engine.kernel.constants import ENEMIES, SUITS
from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.inputs import INPUTS, Features
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, MAX_DEPTH, MAX_WIDTH, PART, PARTS, WIDE
from regicide_solver.kernel.net.vectors import (
    LANES_PER_WORD,
    TILE,
    Vector,
    as_floats,
    as_shorts,
    at_least,
    at_most,
    busy_pairs,
    filled,
    has_wide_registers,
    pair_products,
    part,
    plus,
    product,
    quotient,
    row,
    set_row,
    tile,
    times,
)

NARROW, TOWER, SCREEN = 32, PART, 64
"""The units of the second and third layers, of a tower's layers, and of the screen."""
TOWERS = ENEMIES // SUITS
FIRST_LAYER_SCALE = 512
"""A first-layer weight or a unit of 1.0 is stored as this, which leaves sums room up to 64.0."""
SECOND_LAYER_SCALE = 2048
"""The same for the layers above, whose weights have room up to 16.0 and sums up to 2,048.0."""

WIN, WIN_KEEPING_ONE, WIN_KEEPING_TWO, SHARE_BEATEN = range(4)
"""The outputs: the chance to win, to win with one or two solo Jesters to spare, and the expected
share of the enemies beaten."""
OUTPUTS = 4

_MAX_LOGIT = 15.0
"""Keeps a 32-bit sigmoid below 1, so that no estimate equals a certain win."""
_MAX_UNIT = 63.0
_SERIES_TERMS, _SQUARINGS = 4, 6
_TILES = WIDE // TILE

Matrix = Any
"""An array field of two dimensions or more, whose rows `row` counts from its start."""
WideRow = tuple[Vector, Vector, Vector]


class Network(Protocol):
    """In a 16-bit layer above the first, a row interleaves the weights of two units.

    The last row of `third` and of `last` is its bias. What a small network uses comes first, since
    memory that is never touched costs nothing.
    """

    second: Annotated[Matrix, c_int16, MAX_WIDTH // 2, 2 * NARROW]
    second_bias: Annotated[Matrix, c_float, NARROW]
    third: Annotated[Matrix, c_float, NARROW + 1, NARROW]
    last: Annotated[Matrix, c_float, NARROW + 1, OUTPUTS]
    blocks: int
    depth: int  # a tower's layers; with 0 there is no tower, no screen and no tactical input
    first: Annotated[Matrix, c_int16, MAX_BLOCKS, INPUTS, WIDE]
    tower_entry: Annotated[Matrix, c_int16, TOWERS, MAX_WIDTH // 2, 2 * TOWER]
    tower_floors: Annotated[Matrix, c_int16, TOWERS, MAX_DEPTH - 1, TOWER // 2, 2 * TOWER]
    tower_biases: Annotated[Matrix, c_float, TOWERS, MAX_DEPTH, TOWER]
    tower_exit: Annotated[Matrix, c_int16, TOWERS, TOWER // 2, 2 * NARROW]
    screen_first: Annotated[Matrix, c_int16, INPUTS, SCREEN]
    screen_last: Annotated[Matrix, c_float, SCREEN]


class Activations(Protocol):
    """Each hidden layer's units."""

    first: Annotated[Array[float], c_int16, MAX_WIDTH]
    tower: Annotated[Array[float], c_int16, MAX_DEPTH * TOWER]
    second: Annotated[Array[float], c_float, NARROW]
    third: Annotated[Array[float], c_float, NARROW]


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
    """Sets first-layer sums, a row for each block, to other sums plus the features' weights."""
    for block in range(network.blocks):
        source, target = MAX_BLOCKS * start_row + block, MAX_BLOCKS * out_row + block
        first = block * INPUTS
        if has_wide_registers():
            total = wide_row(start, source)
            for i in range(features.count):
                total = wide_plus(total, wide_row(network.first, first + features.active[i]))
            set_wide_row(out, target, total)
            continue
        for at in range(_TILES):
            sums = tile(start, _TILES * source + at)
            for i in range(features.count):
                sums = plus(sums, tile(network.first, _TILES * (first + features.active[i]) + at))
            set_row(out, _TILES * target + at, sums)


@compiled
def finish_pass(
    network: Network, sums: Matrix, sums_row: int, rank: int, units: Activations
) -> Vector:
    """The outputs, given first-layer sums and the enemy's rank above a Jack."""
    parts = PARTS * network.blocks
    for index in range(parts):
        set_row(units.first, index, at_least(part(sums, MAX_BLOCKS * PARTS * sums_row + index), 0))
    second = _sparse_sums(network.second, 0, units.first, 0, parts)
    second = plus(second, row(network.second_bias, 0))
    if network.depth:
        second = plus(second, _climb(network, rank, units))
    set_row(units.second, 0, at_least(second, 0.0))
    set_row(units.third, 0, at_least(_narrow_sums(units.second, network.third), 0.0))
    return _sigmoid(_narrow_sums(units.third, network.last))


@compiled
def _climb(network: Network, tower: int, units: Activations) -> Vector:
    """Each floor reads the positive part of a running sum, and adds to it."""
    top, parts = network.depth - 1, PARTS * network.blocks
    sums = _sparse_sums(network.tower_entry, tower * MAX_WIDTH, units.first, 0, parts)
    for floor in range(network.depth):
        sums = plus(sums, row(network.tower_biases, tower * MAX_DEPTH + floor))
        kept = at_most(at_least(sums, 0.0), _MAX_UNIT)
        set_row(units.tower, floor, as_shorts(times(kept, FIRST_LAYER_SCALE)))
        if floor < top:
            before = floor_start(tower, floor)
            sums = plus(sums, _sparse_sums(network.tower_floors, before, units.tower, floor, 1))
    return _sparse_sums(network.tower_exit, tower * TOWER, units.tower, top, 1)


@compiled
def floor_start(tower: int, floor: int) -> int:
    """How many units' weights come before this floor's in `tower_floors`."""
    return (tower * (MAX_DEPTH - 1) + floor) * TOWER


@compiled
def _sparse_sums(weights: Matrix, before: int, units: Matrix, start: int, parts: int) -> Vector:
    """A 16-bit layer over some parts of the units. Most are 0, and are skipped.

    Its weights come after those of `before` other units.
    """
    total = filled(pair_products(row(weights, 0), units, 0), 0)
    shift = before // 2 - LANES_PER_WORD * start
    for index in range(start, start + parts):
        busy = busy_pairs(units, index)
        while busy:
            pair = LANES_PER_WORD * index + lowest(busy)
            busy = without_lowest(busy)
            total = plus(total, pair_products(row(weights, shift + pair), units, pair))
    return times(as_floats(total), 1.0 / (FIRST_LAYER_SCALE * SECOND_LAYER_SCALE))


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
