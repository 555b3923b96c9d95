"""The gradient against finite differences, and the optimiser against a problem with an answer."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from regicide_engine.kernel.records import new, new_array
from regicide_engine.kernel.state import World
from regicide_solver.kernel.net.layers import OUTPUTS, WIN, Network
from regicide_solver.kernel.training.retries import MAX_RETRIES
from regicide_solver.kernel.training.selfplay import MAX_STEPS, SelfPlay, Step, play_and_learn
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.network.files import layers_of, load_weights
from regicide_solver.network.folder import models_path
from regicide_solver.network.shape import Size
from regicide_solver.training import optimiser
from regicide_solver.training.optimiser import Optimiser
from regicide_solver.training.parameters import adopt, grow, publish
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


def games(weights, network, players=1):
    """Each game's gradient, and the steps of its last line."""
    for game in range(120):
        play, steps, starts = (
            new(SelfPlay),
            new_array(Step, MAX_STEPS),
            new_array(World, MAX_RETRIES),
        )
        play.players, play.trace_decay = players, 0.9
        play_and_learn(play, steps, starts, weights, network, network, game, 1)
        yield play, steps


def cross_entropy(layers, examples):
    total = 0
    for example in examples:
        active = example.features.active[: example.features.count]
        logits = plain_logits(layers, active, example.rank)
        known = example.known >> np.arange(OUTPUTS) & 1
        total += known @ (np.logaddexp(0, logits) - np.array(example.target) * logits)
    return total


def test_the_gradient_of_each_layer_is_the_slope_of_the_loss():
    weights = new(Parameters)
    network = shaken_network(weights)
    play, steps = next(game for game in games(weights, network) if not game[0].retries.count)
    layers, examples = (
        plain_layers(network),
        [step.example for step in steps if step.example.known],
    )
    loss, step = cross_entropy(layers, examples), 1e-6
    assert len(examples) > 20
    for name, slope in layers_of(play.learner.gradient, SIZE).items():
        if not name.startswith("screen"):
            length = float(np.linalg.norm(slope))
            moved = layers | {name: layers[name] + step / length * np.array(slope, float)}
            rise = (cross_entropy(moved, examples) - loss) / step
            assert rise == pytest.approx(length, rel=0.02), name


@pytest.mark.parametrize("players", [1, 4])
def test_a_side_line_that_is_broken_off_is_not_learned_as_a_loss(players):
    network, surprises = load_weights(models_path(players)).network, []
    for play, steps in games(new(Parameters), network, players):
        if play.retries.count and play.world.board.defeated < 9:
            surprises.append(steps[8].example.target[WIN] - steps[8].chosen[WIN])
    assert len(surprises) > 5
    assert abs(np.median(surprises)) < 0.1


def test_open_games_get_most_of_the_side_lines():
    network, retries = load_weights(models_path(1)).network, {True: [], False: []}
    for play, _ in games(new(Parameters), network):
        if play.lesson.official and play.lesson.jester_worth < 1:
            retries[bool(play.games[0])].append(play.retries.count)
    for_gold, for_less = retries[True], retries[False]
    assert np.mean(for_gold) > 2 * np.mean(for_less)


def error_after_fitting():
    """Of a layer whose inputs nearly agree."""
    random, weights, shares = np.random.default_rng(0), new(Parameters), new_array(Parameters, 2)
    stepper, wanted = Optimiser(weights, list(shares), Size()), random.normal(0, 0.1, (33, 32))
    third, slopes = np.asarray(weights.third), [np.asarray(share.third) for share in shares]
    with ThreadPoolExecutor(2) as pool:
        for number in range(STEPS):
            for slope in slopes:
                inputs = random.normal(0, 1, (64, 1)) + random.normal(0, 0.1, (64, 33))
                slope[...] = inputs.T @ inputs @ (third - wanted)
            stepper.step(0.01 * (1 - number / STEPS), number, pool)
    assert not np.any(slopes)
    return np.std(third - wanted)


def test_steps_along_the_axes_fit_a_layer_sooner_than_plain_ones(monkeypatch):
    along_axes = error_after_fitting()
    monkeypatch.setattr(optimiser, "_DENSE", ())
    assert along_axes < 0.75 * error_after_fitting()
