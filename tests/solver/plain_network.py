"""The value network in plain NumPy."""

import numpy as np

from regicide_engine.kernel.records import new
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.network.files import layers_of
from regicide_solver.network.shape import size_of
from regicide_solver.training.parameters import adopt


def plain_layers(network):
    weights = new(Parameters)
    adopt(network, weights)
    return {
        name: np.array(each, float) for name, each in layers_of(weights, size_of(network)).items()
    }


def plain_logits(layers, active, rank):
    first = np.maximum(layers["first"][:, active].sum(axis=1).ravel(), 0)
    values = first @ layers["second"] + layers["second_bias"]
    if "tower_entry" in layers:
        biases = layers["tower_biases"][rank]
        tower = first @ layers["tower_entry"][rank] + biases[0]
        for floor, bias in zip(layers["tower_floors"][rank], biases[1:], strict=True):
            tower = tower + np.maximum(tower, 0) @ floor + bias
        values += np.maximum(tower, 0) @ layers["tower_exit"][rank]
    for layer in (layers["third"], layers["last"]):
        values = np.maximum(values, 0) @ layer[:-1] + layer[-1]
    return values
