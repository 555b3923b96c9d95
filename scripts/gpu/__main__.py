"""Trains a value network for a set time. It needs PyTorch and CuPy; see docs/training.md."""

import argparse
import time
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import torch

from regicide_engine.kernel.records import new
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.network.files import Weights, load_weights, save_weights
from regicide_solver.network.shape import Size, size_of
from regicide_solver.network.skills import judgement
from regicide_solver.training.parameters import begin, publish
from scripts.gpu.device import Device
from scripts.gpu.lines import Run
from scripts.gpu.model import Model
from scripts.gpu.optimiser import Optimiser
from scripts.gpu.selfplay import SelfPlay

_WARM_UP_STEPS = 300
_REPORTS = 8
_RECIPE = ("players", "seed", "learning_rate", "trace_decay", "levels", "seconds", "parallel")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts.gpu", description=__doc__)
    parser.add_argument("kernels", type=Path, help="from the compiler")
    parser.add_argument("start", type=Path, help="the weights to go on from")
    parser.add_argument("out", type=Path)
    parser.add_argument("--players", type=int, default=1, help="0 for two to four")
    parser.add_argument("--levels", action="store_true")
    parser.add_argument("--width", type=int)
    parser.add_argument("--depth", type=int)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--learning-rate", type=float, default=0.0005)
    parser.add_argument("--trace-decay", type=float, default=0.5)
    parser.add_argument("--parallel", type=int, default=32_768, help="games at a time")
    parser.add_argument("--trials", type=int, default=4, help="of so many games, at the end")
    return parser.parse_args()


def model_of(device: Device, network: Network, size: Size, seed: int) -> Model:
    weights: Parameters = new(Parameters)
    begin(weights, network, size, seed)
    return Model(device, weights, size)


def train(args: argparse.Namespace, play: SelfPlay, model: Model) -> None:
    """The learning rate falls in a straight line with the time."""
    optimiser, reports = Optimiser(model.layers), 0
    play.move()
    started = time.monotonic()
    while (done := (time.monotonic() - started) / args.seconds) < 1:
        play.move()
        if play.learn():
            optimiser.step(args.learning_rate * min(play.steps / _WARM_UP_STEPS, 1) * (1 - done))
            model.refresh()
        if done * _REPORTS > reports + 1:
            reports += 1
            print(f"{done:.0%}: {play.steps:,} steps, {play.games_begun:,} games", flush=True)


def main() -> None:
    args = arguments()
    device, start = Device(args.kernels), load_weights(args.start)
    old = size_of(start.network)
    size = Size(args.width or old.width, args.depth or old.depth)
    model = model_of(device, start.network, size, args.seed)
    consulted = model_of(device, judgement(args.players or 2), Size(), 0) if args.levels else None
    run: Run = new(Run)
    run.players, run.at_levels, run.is_deep = args.players, args.levels, size.depth > 0
    run.seed, run.trace_decay = args.seed, args.trace_decay
    if args.seconds:
        play = SelfPlay(device, run, args.parallel, model, consulted)
        train(args, play, model)
        recipe = {name: vars(args)[name] for name in _RECIPE} | asdict(size)
        weights, network = new(Parameters), new(Network)
        model.store(weights)
        publish(weights, size, network)
        recipes = *start.recipes, recipe | {"gpu": True, "games_played": play.games_begun}
        save_weights(args.out, Weights(network, recipes))
        del play
    results, run.is_trial = defaultdict(list), True
    for run.seed in range(1 << 32, (1 << 32) + args.trials):
        trial = SelfPlay(device, run, args.parallel, model, consulted)
        while trial.move():
            pass
        for kind, pairs in trial.results():
            results[kind].append(pairs)
    for kind, found in results.items():
        promised, won = (pairs := torch.cat(found)).mean(0).tolist()
        print(f"{kind}: {len(pairs):,} games, promised {promised:.2%}, won {won:.2%}")


if __name__ == "__main__":
    main()
