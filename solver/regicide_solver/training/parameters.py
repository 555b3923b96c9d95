"""How the weights in training start, grow, and become a network to play."""

import math
from typing import Any

import numpy as np

from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.layers import (
    FIRST_LAYER_SCALE,
    SCREEN,
    SECOND_LAYER_SCALE,
    Network,
)
from regicide_solver.kernel.training.weights import MAX_WEIGHT, Parameters, round_weights
from regicide_solver.network.files import layers_of
from regicide_solver.network.shape import Size, size_of

_BY_INPUT = ("first", "screen_first")
_BY_PAIR = ("second", "tower_entry", "tower_floors", "tower_exit")
_FIRST_LAYER_SPREAD = 0.04
_TWIN_NOISE = 0.5
"""How far a new unit starts from the one that it copies, beside the spread of the weights."""


def flat(array: Any) -> Any:
    """A NumPy array with no gaps, as compiled code takes it."""
    return np.ctypeslib.as_ctypes(array.reshape(-1, copy=False))


def publish(weights: Parameters, size: Size, network: Network) -> None:
    """Makes the network that plays with these weights."""
    network.blocks, network.depth = size.blocks, size.depth
    rounded = layers_of(network, size)
    for name, layer in layers_of(weights, size).items():
        if name in _BY_INPUT:
            round_weights(flat(layer), FIRST_LAYER_SCALE, flat(rounded[name]))
        elif name in _BY_PAIR:
            for unit, side in enumerate(_sides(rounded[name])):
                side[...] = np.rint(
                    layer[..., unit::2, :].clip(-MAX_WEIGHT, MAX_WEIGHT) * SECOND_LAYER_SCALE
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


def begin(weights: Parameters, network: Network | None, size: Size, seed: int) -> None:
    """From a network that is no larger, or else from random weights."""
    random = np.random.default_rng(seed)
    if network is None:
        _randomise(weights, random)
    else:
        adopt(network, weights)
    grow(weights, Size() if network is None else size_of(network), size, random)


def _randomise(weights: Parameters, random: np.random.Generator) -> None:
    """Starts a network of the smallest size."""
    for name, layer in layers_of(weights, Size()).items():
        spread = _FIRST_LAYER_SPREAD if name == "first" else math.sqrt(1 / len(layer))
        layer[...] = random.normal(0, spread, layer.shape)


def grow(weights: Parameters, old: Size, new: Size, random: np.random.Generator) -> None:
    """Adds units and layers. No weight leads out of them yet, so every value stays as it was."""
    known, layers = inputs.CARD_PROSPECT.start, layers_of(weights, new)
    for block in range(old.blocks, new.blocks):
        twin = layers["first"][block % old.blocks]
        noise = random.normal(0, _TWIN_NOISE, twin.shape) * twin.std(axis=1, keepdims=True)
        layers["first"][block] = twin + noise
    if new.depth and not old.depth:
        entry = layers["tower_entry"]
        entry[...] = random.normal(0, math.sqrt(2 / new.width), entry.shape[1:])
        layers["screen_first"][:known] = random.normal(0, _FIRST_LAYER_SPREAD, (known, SCREEN))
