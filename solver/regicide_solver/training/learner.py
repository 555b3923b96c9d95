"""Backpropagation and AdamW.

The forward pass uses the same rounded weights as play does, and its gradient is applied to
full-precision copies of the weights.
"""

from typing import Annotated, Any, Protocol

import numpy as np

from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.evaluator import Estimate
from regicide_solver.kernel.net.inputs import INPUTS, Features
from regicide_solver.kernel.net.layers import (
    FIRST_LAYER_SCALE,
    NARROW,
    OUTPUTS,
    SECOND_LAYER_SCALE,
    WIDE,
    Activations,
    Matrix,
    Network,
    finish_pass,
    set_wide_row,
    wide_plus,
    wide_row,
)
from regicide_solver.kernel.net.vectors import (
    LANES_PER_WORD,
    Vector,
    dot,
    plus,
    positive_lanes,
    row,
    set_row,
    times,
)

_MOMENTUM, _SQUARE_MOMENTUM = np.float32(0.9), np.float32(0.998)
_EPSILON = np.float32(1e-4)
"""Gradients are sums over a batch, so this is tiny beside them."""
_WEIGHT_DECAY = 0.02
_MAX_PENDING = 256
_ONE = np.float32(1.0)
_MAX_WEIGHT = np.float32(8.0)

Floats = Array[Any]
"""32-bit floats. One 64-bit operand would halve the speed of a loop over them."""


class Parameters(Protocol):
    """One 32-bit float for each weight of a `Network`."""

    first: Annotated[Matrix, np.float32, INPUTS, WIDE]
    second: Annotated[Matrix, np.float32, WIDE, NARROW]
    second_bias: Annotated[Matrix, np.float32, NARROW]
    third: Annotated[Matrix, np.float32, NARROW + 1, NARROW]
    last: Annotated[Matrix, np.float32, NARROW + 1, OUTPUTS]
    padding: Annotated[Array[int], np.int8, 48]  # to a whole number of cache lines


class Example(Protocol):
    """A move's inputs, and their first-layer sums under the present weights."""

    sums: Annotated[Matrix, np.int16, WIDE]
    features: Features


class Errors(Protocol):
    """The loss's derivative by the later layers' sums."""

    second: Annotated[Array[float], np.float32, NARROW]
    third: Annotated[Array[float], np.float32, NARROW]
    last: Estimate
    padding: Annotated[Array[int], np.int8, 48]


class Pending(Protocol):
    """First-layer errors that are not yet in the gradient, and the examples that each input is in.

    The gradient is too large for the cache. Summing by input visits each of its rows only once.
    """

    errors: Annotated[Matrix, np.float32, _MAX_PENDING, WIDE]
    examples: Annotated[Matrix, int, INPUTS, _MAX_PENDING // LANES_PER_WORD]  # a bit for each
    inputs: Annotated[Array[bool], np.int8, INPUTS]  # those with any example
    count: int


class Learner(Protocol):
    """The weights being trained, and the optimiser's state."""

    weights: Parameters
    gradient: Parameters
    mean_slope: Parameters
    mean_square: Parameters
    errors: Errors
    units: Activations
    pending: Pending
    used: Annotated[Array[bool], np.int8, INPUTS]  # inputs that were on in this batch


@compiled
def learn(
    learner: Learner, network: Network, example: Example, target: Array[float], known: int
) -> None:
    """Adds one example's cross-entropy gradient. `known` has a bit for each output to learn."""
    units, errors, pending = learner.units, learner.errors, learner.pending
    weights, gradient = learner.weights, learner.gradient
    set_row(errors.last, 0, finish_pass(network, example.sums, 0, units))
    for output in range(OUTPUTS):
        errors.last[output] = (errors.last[output] - target[output]) * (known >> output & 1)
    _backward(units.third, 1.0, weights.last, gradient.last, errors.last, errors.third)
    _backward(units.second, 1.0, weights.third, gradient.third, errors.third, errors.second)
    scale, first_errors = 1.0 / FIRST_LAYER_SCALE, pending.errors[pending.count]
    _backward(units.first, scale, weights.second, gradient.second, errors.second, first_errors)
    _add_to_row(gradient.last, NARROW, row(errors.last, 0))
    _add_to_row(gradient.third, NARROW, row(errors.third, 0))
    _add_to_row(gradient.second_bias, 0, row(errors.second, 0))
    word, bit = divmod(pending.count, LANES_PER_WORD)
    for i in range(example.features.count):
        pending.inputs[example.features.active[i]] = True
        pending.examples[example.features.active[i], word] |= 1 << bit
    pending.count += 1
    if pending.count == _MAX_PENDING:
        _settle_pending(learner)


@compiled
def _settle_pending(learner: Learner) -> None:
    pending, gradient = learner.pending, learner.gradient.first
    for i in range(INPUTS):
        if pending.inputs[i]:
            learner.used[i], pending.inputs[i] = True, False
            totals = wide_row(gradient, i)
            for word in range(_MAX_PENDING // LANES_PER_WORD):
                examples, pending.examples[i, word] = pending.examples[i, word], 0
                while examples:
                    example = LANES_PER_WORD * word + lowest(examples)
                    examples = without_lowest(examples)
                    totals = wide_plus(totals, wide_row(pending.errors, example))
            set_wide_row(gradient, i, totals)
    pending.count = 0


@compiled
def _add_to_row(matrix: Matrix, index: int, added: Vector) -> None:
    set_row(matrix, index, plus(row(matrix, index), added))


@compiled
def _backward(
    sums: Array[float],
    scale: float,
    weights: Matrix,
    gradient: Matrix,
    output_errors: Array[float],
    errors: Array[float],
) -> None:
    """One ReLU layer: adds to its weights' gradient, and passes the errors down."""
    error = row(output_errors, 0)
    for unit in range(len(sums)):
        errors[unit] = 0.0
    for start in range(0, len(sums), LANES_PER_WORD):
        active = positive_lanes(sums, start // LANES_PER_WORD)
        while active:
            unit = start + lowest(active)
            active = without_lowest(active)
            errors[unit] = dot(row(weights, unit), error)
            _add_to_row(gradient, unit, times(error, sums[unit] * scale))


@compiled
def take_step(learner: Learner, network: Network, rate: float) -> None:
    """Applies the batch's gradient, and clears it. Inputs that stayed off are left alone."""
    _settle_pending(learner)
    weights, gradient = learner.weights, learner.gradient
    mean, square = learner.mean_slope, learner.mean_square
    for i in range(INPUTS):
        if learner.used[i]:
            learner.used[i] = False
            _adam(weights.first[i], gradient.first[i], mean.first[i], square.first[i], rate)
            _round_row(weights.first[i], network.first[i])
    _adam(weights.second_bias, gradient.second_bias, mean.second_bias, square.second_bias, rate)
    for i in range(WIDE):
        _adam(weights.second[i], gradient.second[i], mean.second[i], square.second[i], rate)
    for i in range(NARROW + 1):
        _adam(weights.third[i], gradient.third[i], mean.third[i], square.third[i], rate)
        _adam(weights.last[i], gradient.last[i], mean.last[i], square.last[i], rate)
    _publish_later_layers(weights, network)


@entry_point
def publish(weights: Parameters, network: Network) -> None:
    """Makes the network that plays with these weights."""
    for i in range(INPUTS):
        _round_row(weights.first[i], network.first[i])
    _publish_later_layers(weights, network)


@compiled
def _adam(
    weights: Floats,
    gradient: Floats,
    mean: Floats,
    mean_square: Floats,
    rate: float,
) -> None:
    step, kept = np.float32(rate), np.float32(1.0 - rate * _WEIGHT_DECAY)
    for i in range(len(weights)):
        slope = gradient[i]
        gradient[i] = 0.0
        mean[i] = average = _MOMENTUM * mean[i] + (_ONE - _MOMENTUM) * slope
        square = _SQUARE_MOMENTUM * mean_square[i] + (_ONE - _SQUARE_MOMENTUM) * slope * slope
        mean_square[i] = square
        # The floor takes the place of Adam's bias correction: no step is longer than the rate.
        size = np.sqrt(max(square, average * average)) + _EPSILON
        weights[i] = kept * weights[i] - step * average / size


@compiled
def _rounded(weight: np.float32, scale: int) -> np.int32:
    return np.int32(np.rint(min(max(weight, -_MAX_WEIGHT), _MAX_WEIGHT) * np.float32(scale)))


@compiled
def _round_row(weights: Floats, out: Array[np.int32]) -> None:
    for unit in range(WIDE):
        out[unit] = _rounded(weights[unit], FIRST_LAYER_SCALE)


@compiled
def _publish_later_layers(weights: Parameters, network: Network) -> None:
    for unit in range(WIDE):
        for above in range(NARROW):
            weight = _rounded(weights.second[unit, above], SECOND_LAYER_SCALE)
            network.second[unit // 2, 2 * above + unit % 2] = weight
    set_row(network.second_bias, 0, row(weights.second_bias, 0))
    for i in range(NARROW + 1):
        set_row(network.third, i, row(weights.third, i))
        set_row(network.last, i, row(weights.last, i))


def adopt(network: Network, weights: Parameters) -> None:
    """The reverse of `publish`."""
    weights.first[...] = network.first / FIRST_LAYER_SCALE
    by_unit = network.second.reshape(WIDE // 2, NARROW, 2).transpose(0, 2, 1)
    weights.second[...] = by_unit.reshape(WIDE, NARROW) / SECOND_LAYER_SCALE
    weights.second_bias[...] = network.second_bias
    weights.third[...], weights.last[...] = network.third, network.last
