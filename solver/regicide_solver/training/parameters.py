"""A network's weights in full precision: how they start, grow, and become a network to play."""

import math
from typing import Annotated, Any, Protocol

import numpy as np

from regicide_engine.kernel.jit import entry_point
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.inputs import INPUTS
from regicide_solver.kernel.net.layers import (
    FIRST_LAYER_SCALE,
    NARROW,
    OUTPUTS,
    SCREEN,
    SECOND_LAYER_SCALE,
    TOWER,
    TOWERS,
    Matrix,
    Network,
)
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, MAX_DEPTH, MAX_WIDTH, WIDE
from regicide_solver.network.shape import Size, layers_of, size_of

_BY_INPUT = ("first", "screen_first")
_BY_PAIR = ("second", "tower_entry", "tower_floors", "tower_exit")
_MAX_WEIGHT = np.float32(8.0)
_FIRST_LAYER_SPREAD = 0.04
_TWIN_NOISE = 0.5
"""How far a new unit starts from the one that it copies, beside the spread of the weights."""


class Parameters(Protocol):
    """One 32-bit float for each weight of a `Network`, with a row for each unit."""

    first: Annotated[Matrix, np.float32, MAX_BLOCKS, INPUTS, WIDE]
    second: Annotated[Matrix, np.float32, MAX_WIDTH, NARROW]
    tower_entry: Annotated[Matrix, np.float32, TOWERS, MAX_WIDTH, TOWER]
    tower_floors: Annotated[Matrix, np.float32, TOWERS, MAX_DEPTH - 1, TOWER, TOWER]
    tower_biases: Annotated[Matrix, np.float32, TOWERS, MAX_DEPTH, TOWER]
    tower_exit: Annotated[Matrix, np.float32, TOWERS, TOWER, NARROW]
    screen_first: Annotated[Matrix, np.float32, INPUTS, SCREEN]
    screen_last: Annotated[Matrix, np.float32, SCREEN]
    second_bias: Annotated[Matrix, np.float32, NARROW]
    third: Annotated[Matrix, np.float32, NARROW + 1, NARROW]
    last: Annotated[Matrix, np.float32, NARROW + 1, OUTPUTS]
    padding: Annotated[Array[int], np.int8, 48]  # to a whole number of cache lines


def publish(weights: Parameters, size: Size, network: Network) -> None:
    """Makes the network that plays with these weights."""
    network.blocks, network.depth = size.blocks, size.depth
    rounded = layers_of(network, size)
    for name, layer in layers_of(weights, size).items():
        if name in _BY_INPUT:
            _round(layer.reshape(-1), FIRST_LAYER_SCALE, rounded[name].reshape(-1))
        elif name in _BY_PAIR:
            for unit, side in enumerate(_sides(rounded[name])):
                side[...] = np.rint(
                    layer[..., unit::2, :].clip(-_MAX_WEIGHT, _MAX_WEIGHT) * SECOND_LAYER_SCALE
                )
        else:
            rounded[name][...] = layer


def adopt(network: Network, weights: Parameters) -> None:
    """The reverse of `publish`."""
    layers = layers_of(weights, size_of(network))
    for name, rounded in layers_of(network, size_of(network)).items():
        if name in _BY_PAIR:
            for unit, side in enumerate(_sides(rounded)):
                layers[name][..., unit::2, :] = side / SECOND_LAYER_SCALE
        else:
            layers[name][...] = rounded / FIRST_LAYER_SCALE if name in _BY_INPUT else rounded


def _sides(interleaved: Any) -> tuple[Any, Any]:
    """The weights of the first unit of each pair, and of the second."""
    return interleaved[..., 0::2], interleaved[..., 1::2]


@entry_point
def _round(weights: Array[np.float32], scale: int, out: Array[np.int32]) -> None:
    for i in range(len(weights)):
        kept = min(max(weights[i], -_MAX_WEIGHT), _MAX_WEIGHT)
        out[i] = np.int32(np.rint(kept * np.float32(scale)))


def randomise(weights: Parameters, random: np.random.Generator) -> None:
    """Starts a network of the smallest size."""
    for name, layer in layers_of(weights, Size()).items():
        spread = _FIRST_LAYER_SPREAD if name == "first" else math.sqrt(1 / len(layer))
        layer[...] = random.normal(0, spread, layer.shape)


def grow(weights: Parameters, old: Size, new: Size, random: np.random.Generator) -> None:
    """Adds units and layers. No weight leads out of them yet, so every value stays as it was."""
    known = inputs.CARD_PROSPECT.start
    for block in range(old.blocks, new.blocks):
        twin = weights.first[block % old.blocks]
        noise = random.normal(0, _TWIN_NOISE, twin.shape) * twin.std(axis=1, keepdims=True)
        weights.first[block] = twin + noise
    if new.depth and not old.depth:
        entry = layers_of(weights, new)["tower_entry"]
        entry[...] = random.normal(0, math.sqrt(2 / new.width), entry.shape[1:])
        weights.screen_first[:known] = random.normal(0, _FIRST_LAYER_SPREAD, (known, SCREEN))
