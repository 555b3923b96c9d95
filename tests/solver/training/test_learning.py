"""The gradient against finite differences, and the optimiser against a problem with an answer."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from regicide_engine.kernel.records import new, new_array
from regicide_solver.kernel.net.layers import OUTPUTS, Network
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import models_path
from regicide_solver.network.shape import Size, layers_of
from regicide_solver.training import optimiser
from regicide_solver.training.optimiser import Optimiser
from regicide_solver.training.parameters import Parameters, adopt, grow, publish
from regicide_solver.training.selfplay import MAX_STEPS, SelfPlay, Step, play_and_learn
from tests.solver.plain_network import plain_layers, plain_logits

SIZE, STEPS = Size(768, 3), 400


def shaken_network(weights):
    """A grown one, in which every layer already counts."""
    random, network = np.random.default_rng(0), new(Network)
    adopt(load_weights(models_path(1)).network, weights)
    grow(weights, Size(), SIZE, random)
    for layer in layers_of(weights, SIZE).values():
        layer += random.normal(0, 0.01, layer.shape)
    publish(weights, SIZE, network)
    adopt(network, weights)
    return network


def cross_entropy(layers, examples):
    total = 0
    for example in examples:
        active = example["features"]["active"][: example["features"]["count"]]
        logits = plain_logits(layers, active, example["rank"])
        known = example["known"] >> np.arange(OUTPUTS) & 1
        total += known @ (np.logaddexp(0, logits) - example["target"] * logits)
    return total


def test_the_gradient_of_each_layer_is_the_slope_of_the_loss():
    weights, play, steps = new(Parameters), new(SelfPlay), new_array(Step, MAX_STEPS)
    network, play.players, play.trace_decay = shaken_network(weights), 1, 0.9
    play_and_learn(play, steps, weights, network, network, 0, 1)
    layers, examples = (
        plain_layers(network),
        [each for each in steps["example"] if each["known"]],
    )
    loss, step = cross_entropy(layers, examples), 1e-6
    assert len(examples) > 20
    for name, slope in layers_of(play.learner.gradient, SIZE).items():
        if not name.startswith("screen"):
            length = float(np.linalg.norm(slope))
            moved = layers | {name: layers[name] + step / length * np.array(slope, float)}
            rise = (cross_entropy(moved, examples) - loss) / step
            assert rise == pytest.approx(length, rel=0.02), name


def error_after_fitting():
    """Of a layer whose inputs nearly agree."""
    random, weights, shares = np.random.default_rng(0), new(Parameters), new_array(Parameters, 2)
    stepper, wanted = Optimiser(weights, list(shares), Size()), random.normal(0, 0.1, (33, 32))
    with ThreadPoolExecutor(2) as pool:
        for number in range(STEPS):
            for share in shares:
                inputs = random.normal(0, 1, (64, 1)) + random.normal(0, 0.1, (64, 33))
                share.third[...] = inputs.T @ inputs @ (weights.third - wanted)
            stepper.step(0.01 * (1 - number / STEPS), number, pool)
    assert not shares["third"].any()
    return np.std(weights.third - wanted)


def test_steps_along_the_axes_fit_a_layer_sooner_than_plain_ones(monkeypatch):
    along_axes = error_after_fitting()
    monkeypatch.setattr(optimiser, "_DENSE", ())
    assert along_axes < 0.75 * error_after_fitting()
