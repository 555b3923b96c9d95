"""Backpropagation and AdamW.

The forward pass uses the same rounded first layer as play does, and its gradient is applied to
full-precision copies of the weights.
"""

from typing import Annotated, Any, Protocol

import numpy as np

from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.evaluator import Estimate, sigmoid
from regicide_solver.kernel.inputs import INPUTS, Features
from regicide_solver.kernel.network import (
    FIRST_LAYER_SCALE,
    NARROW,
    OUTPUTS,
    WIDE,
    Activations,
    Matrix,
    Network,
    add_features,
    finish_pass,
)
from regicide_solver.kernel.vectors import (
    LANES_PER_WORD,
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
_ONE = np.float32(1.0)
_MAX_FIRST_WEIGHT = np.float32(8.0)

Floats = Array[Any]
"""32-bit floats. One 64-bit operand would halve the speed of a loop over them."""


class Parameters(Protocol):
    """One 32-bit float for each weight of a `Network`."""

    first: Annotated[Matrix, np.float32, INPUTS, WIDE]
    second: Annotated[Matrix, np.float32, WIDE + 1, NARROW]
    third: Annotated[Matrix, np.float32, NARROW + 1, NARROW]
    last: Annotated[Matrix, np.float32, NARROW + 1, OUTPUTS]
    padding: Annotated[Array[int], np.int8, 48]  # to a whole number of cache lines


class Errors(Protocol):
    """The loss's derivative by each layer's sums."""

    first: Annotated[Array[float], np.float32, WIDE]
    second: Annotated[Array[float], np.float32, NARROW]
    third: Annotated[Array[float], np.float32, NARROW]
    last: Estimate


class Learner(Protocol):
    """The weights being trained, and the optimiser's state."""

    weights: Parameters
    gradient: Parameters
    mean_slope: Parameters
    mean_square: Parameters
    errors: Errors
    sums: Activations
    no_sums: Annotated[Array[int], np.int16, WIDE]
    used: Annotated[Array[bool], np.int8, INPUTS]  # inputs that were on in this batch


@compiled
def learn(
    learner: Learner, network: Network, features: Features, target: Array[float], known: int
) -> None:
    """Adds one example's cross-entropy gradient. `known` has a bit for each output to learn."""
    sums, errors = learner.sums, learner.errors
    weights, gradient = learner.weights, learner.gradient
    add_features(network, features, learner.no_sums, 0, sums.first, 0)
    finish_pass(network, sums)
    for output in range(OUTPUTS):
        errors.last[output] = (sigmoid(sums.last[output]) - target[output]) * (known >> output & 1)
    _backward(sums.third, 1.0, weights.last, gradient.last, errors.last, errors.third)
    _backward(sums.second, 1.0, weights.third, gradient.third, errors.third, errors.second)
    scale = 1.0 / FIRST_LAYER_SCALE
    _backward(sums.first, scale, weights.second, gradient.second, errors.second, errors.first)
    for i in range(features.count):
        feature = features.active[i]
        learner.used[feature] = True
        totals = gradient.first[feature]
        for unit in range(WIDE):
            totals[unit] += errors.first[unit]


@compiled
def _backward(
    sums: Array[float],
    scale: float,
    weights: Matrix,
    gradient: Matrix,
    output_errors: Array[float],
    errors: Array[float],
) -> None:
    """One ReLU layer: adds to its gradient, and passes the errors down."""
    error, bias = row(output_errors, 0), len(sums)
    set_row(gradient, bias, plus(row(gradient, bias), error))
    for unit in range(len(sums)):
        errors[unit] = 0.0
    for start in range(0, len(sums), LANES_PER_WORD):
        active = positive_lanes(sums, start // LANES_PER_WORD)
        while active:
            unit = start + lowest(active)
            active = without_lowest(active)
            errors[unit] = dot(row(weights, unit), error)
            set_row(gradient, unit, plus(row(gradient, unit), times(error, sums[unit] * scale)))


@compiled
def take_step(learner: Learner, network: Network, rate: float) -> None:
    """Applies the batch's gradient, and clears it. Inputs that stayed off are left alone."""
    weights, gradient = learner.weights, learner.gradient
    mean, square = learner.mean_slope, learner.mean_square
    for i in range(INPUTS):
        if learner.used[i]:
            learner.used[i] = False
            _adam(weights.first[i], gradient.first[i], mean.first[i], square.first[i], rate)
            _round_row(weights.first[i], network.first[i])
    for i in range(WIDE + 1):
        _adam(weights.second[i], gradient.second[i], mean.second[i], square.second[i], rate)
    for i in range(NARROW + 1):
        _adam(weights.third[i], gradient.third[i], mean.third[i], square.third[i], rate)
        _adam(weights.last[i], gradient.last[i], mean.last[i], square.last[i], rate)
    _copy_float_layers(weights, network)


@entry_point
def publish(weights: Parameters, network: Network) -> None:
    """Makes the network that plays with these weights."""
    for i in range(INPUTS):
        _round_row(weights.first[i], network.first[i])
    _copy_float_layers(weights, network)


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
def _round_row(weights: Floats, out: Array[np.int32]) -> None:
    for unit in range(WIDE):
        weight = min(max(weights[unit], -_MAX_FIRST_WEIGHT), _MAX_FIRST_WEIGHT)
        out[unit] = np.int32(np.rint(weight * np.float32(FIRST_LAYER_SCALE)))


@compiled
def _copy_float_layers(weights: Parameters, network: Network) -> None:
    for i in range(WIDE):
        set_row(network.second, i, times(row(weights.second, i), 1.0 / FIRST_LAYER_SCALE))
    set_row(network.second, WIDE, row(weights.second, WIDE))
    for i in range(NARROW + 1):
        set_row(network.third, i, row(weights.third, i))
        set_row(network.last, i, row(weights.last, i))
