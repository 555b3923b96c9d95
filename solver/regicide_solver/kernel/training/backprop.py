"""Backpropagation through the value network.

The forward pass uses the same rounded weights as play does, and its gradient is for full-precision
copies of the weights. Those are too large for the cache, so examples wait in a queue for each
tower, and the large layers then take them unit by unit, which visits each row only once.
"""

from ctypes import c_float, c_int8, c_int16, c_int32
from typing import Annotated, Protocol

from regicide_engine.kernel.intrinsics import (
    copy_record,
    lowest,
    single,
    without_lowest,
)
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.evaluator import Estimate
from regicide_solver.kernel.net.inputs import INPUTS, Features
from regicide_solver.kernel.net.layers import (
    FIRST_LAYER_SCALE,
    NARROW,
    OUTPUTS,
    TOWER,
    TOWERS,
    Activations,
    Matrix,
    Network,
    finish_pass,
    floor_start,
)
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, MAX_DEPTH, MAX_WIDTH, PART, PARTS, WIDE
from regicide_solver.kernel.net.vectors import (
    LANES_PER_WORD,
    Vector,
    dot,
    filled,
    part,
    plus,
    positive_lanes,
    row,
    set_row,
    times,
)
from regicide_solver.kernel.training.weights import Parameters

_QUEUE = 480
"""No power of two, or all the rows of `Holders` would compete for the same place in the cache."""
_FLOORS, _INPUTS = MAX_WIDTH, MAX_WIDTH + MAX_DEPTH * TOWER
"""Where the towers' units and the inputs begin in `Holders`, after the first layer's units."""


class Example(Protocol):
    """A move's inputs, their first-layer sums under the present weights, and its true outputs."""

    sums: Annotated[Matrix, c_int16, MAX_BLOCKS, WIDE]
    features: Features
    target: Estimate
    known: int  # one bit for each output to learn
    rank: int  # of the enemy, above a Jack
    padding: Annotated[Array[int], c_int8, 32]  # to a whole number of cache lines


class Errors(Protocol):
    """The loss's derivative by each layer's sums: by example, but for the last two."""

    first: Annotated[Matrix, c_float, _QUEUE, PART]  # one part at a time
    tower: Annotated[Matrix, c_float, _QUEUE, TOWER]  # one floor at a time
    floor_above: Annotated[Matrix, c_float, _QUEUE, TOWER]
    second: Annotated[Matrix, c_float, _QUEUE, NARROW]
    third: Annotated[Array[float], c_float, NARROW]
    last: Estimate


class Holders(Protocol):
    """For each unit and each input, the examples in which it is on."""

    counts: Annotated[Array[int], c_int32, _INPUTS + INPUTS]
    examples: Annotated[Matrix, c_int16, _INPUTS + INPUTS, _QUEUE]
    values: Annotated[Matrix, c_int16, _INPUTS, _QUEUE]


class Learner(Protocol):
    """One thread's gradient, and its scratch space."""

    gradient: Parameters
    errors: Errors
    units: Activations
    queues: Annotated[Array[Example], Example, TOWERS * _QUEUE]
    holders: Holders
    waiting: Annotated[Array[int], int, TOWERS]


@compiled
def learn(learner: Learner, weights: Parameters, network: Network, example: Example) -> None:
    """Adds one example's cross-entropy gradient, at the latest in `settle`."""
    tower = example.rank
    copy_record(learner.queues[tower * _QUEUE + learner.waiting[tower]], example)
    learner.waiting[tower] += 1
    if learner.waiting[tower] == _QUEUE:
        settle(learner, weights, network, tower)


@compiled
def settle(learner: Learner, weights: Parameters, network: Network, tower: int) -> None:
    """Learns the examples in a queue."""
    errors, holders, gradient = learner.errors, learner.holders, learner.gradient
    examples, learner.waiting[tower] = learner.waiting[tower], 0
    for index in range(len(holders.counts)):
        holders.counts[index] = 0
    for place in range(examples):
        example = learner.queues[tower * _QUEUE + place]
        _learn_small_layers(learner, weights, network, example, place)
        _note_holder(holders, learner.units, network, example.features, place)
    if network.depth:
        _descend(learner, weights, network.depth, tower, examples)
    for index in range(PARTS * network.blocks):
        _clear(errors.first, examples)
        unit, out = index * PART, errors.first
        _backward(holders, unit, weights.second, gradient.second, unit, errors.second, out)
        if network.depth:
            entry, slopes, start = weights.tower_entry, gradient.tower_entry, tower * MAX_WIDTH
            _backward(holders, unit, entry, slopes, start + unit, errors.tower, out)
        _learn_first_layer(learner, index)


@compiled
def _learn_small_layers(
    learner: Learner, weights: Parameters, network: Network, example: Example, place: int
) -> None:
    units, errors, gradient = learner.units, learner.errors, learner.gradient
    set_row(errors.last, 0, finish_pass(network, example.sums, 0, example.rank, units))
    for output in range(OUTPUTS):
        is_known = example.known >> output & 1
        errors.last[output] = (errors.last[output] - example.target[output]) * is_known
    _small_backward(units.third, weights.last, gradient.last, row(errors.last, 0), errors.third)
    third, second = row(errors.third, 0), errors.second[place]
    _small_backward(units.second, weights.third, gradient.third, third, second)
    add_to_row(gradient.second_bias, 0, row(errors.second, place))


@compiled
def _small_backward(
    units: Array[float], weights: Matrix, gradient: Matrix, error: Vector, errors: Array[float]
) -> None:
    """For a layer whose last row is its bias: adds to its gradient, and passes the error down."""
    add_to_row(gradient, NARROW, error)
    for unit in range(NARROW):
        errors[unit] = dot(row(weights, unit), error) * (units[unit] > 0)
        add_to_row(gradient, unit, times(error, units[unit]))


@compiled
def _note_holder(
    holders: Holders, units: Activations, network: Network, features: Features, place: int
) -> None:
    _note_units(holders, 0, units.first, network.blocks * WIDE, place)
    _note_units(holders, _FLOORS, units.tower, network.depth * TOWER, place)
    for i in range(features.count):
        index = _INPUTS + features.active[i]
        if holders.counts[index] < _QUEUE:  # An input that counts cards can be on several times.
            holders.examples[index, holders.counts[index]] = place
            holders.counts[index] += 1


@compiled
def _note_units(holders: Holders, start: int, units: Array[float], length: int, place: int) -> None:
    for word in range(length // LANES_PER_WORD):
        active = positive_lanes(units, word)
        while active:
            unit = LANES_PER_WORD * word + lowest(active)
            active = without_lowest(active)
            held = holders.counts[start + unit]
            holders.examples[start + unit, held] = place
            holders.values[start + unit, held] = units[unit]
            holders.counts[start + unit] = held + 1


@compiled
def _descend(learner: Learner, weights: Parameters, depth: int, tower: int, examples: int) -> None:
    """Takes the second layer's errors down a tower, to its entry."""
    errors, holders, gradient = learner.errors, learner.holders, learner.gradient
    _clear(errors.tower, examples)
    layer, slopes, top = weights.tower_exit, gradient.tower_exit, _FLOORS + (depth - 1) * TOWER
    _backward(holders, top, layer, slopes, tower * TOWER, errors.second, errors.tower)
    for floor in range(depth - 1, -1, -1):
        for place in range(examples):
            set_row(errors.floor_above, place, row(errors.tower, place))
            add_to_row(gradient.tower_biases, tower * MAX_DEPTH + floor, row(errors.tower, place))
        if floor:
            floors, floor_slopes = weights.tower_floors, gradient.tower_floors
            below, start = _FLOORS + (floor - 1) * TOWER, floor_start(tower, floor - 1)
            _backward(holders, below, floors, floor_slopes, start, errors.floor_above, errors.tower)


@compiled
def _backward(
    holders: Holders,
    first_unit: int,
    weights: Matrix,
    gradient: Matrix,
    first_row: int,
    above: Matrix,
    errors: Matrix,
) -> None:
    """One part of the units below a layer: adds to their rows' gradient, and to their errors."""
    for unit in range(PART):
        index, unit_weights = first_unit + unit, row(weights, first_row + unit)
        total = filled(unit_weights, 0.0)
        for held in range(holders.counts[index]):
            place = holders.examples[index, held]
            error = row(above, place)
            errors[place, unit] += single(dot(unit_weights, error))
            total = plus(total, times(error, holders.values[index, held]))
        add_to_row(gradient, first_row + unit, times(total, 1.0 / FIRST_LAYER_SCALE))


@compiled
def _learn_first_layer(learner: Learner, index: int) -> None:
    """For the part whose errors have just been found."""
    holders, gradient = learner.holders, learner.gradient.first
    for feature in range(INPUTS):
        if holders.counts[_INPUTS + feature]:
            place = (index // PARTS * INPUTS + feature) * PARTS + index % PARTS
            total = filled(part(gradient, place), 0.0)
            for held in range(holders.counts[_INPUTS + feature]):
                example = holders.examples[_INPUTS + feature, held]
                total = plus(total, row(learner.errors.first, example))
            set_row(gradient, place, plus(part(gradient, place), total))


@compiled
def _clear(errors: Matrix, examples: int) -> None:
    for place in range(examples):
        set_row(errors, place, filled(row(errors, 0), 0.0))


@compiled
def add_to_row(matrix: Matrix, index: int, added: Vector) -> None:
    """Adds a vector to a row."""
    set_row(matrix, index, plus(row(matrix, index), added))
