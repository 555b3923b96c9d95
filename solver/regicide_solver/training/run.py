"""A training run: its recipe, its schedule and its checkpoints."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.records import new, new_array
from regicide_solver.kernel.net.layers import Network
from regicide_solver.network.files import (
    LAYERS,
    Weights,
    copy_layers,
    load_weights,
    read_archive,
    save_weights,
    write_archive,
)
from regicide_solver.training.learner import Learner, Parameters, adopt, publish
from regicide_solver.training.selfplay import MAX_STEPS, TALLIES, SelfPlay, Step, train_batch

_SAVED_PARTS = ("weights", "mean_slope", "mean_square")
_WARM_UP_BATCHES = 500
_FIRST_LAYER_SPREAD = 0.04


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    """Everything that decides a run's result, given the weights that it starts from."""

    players: int
    """1 to 4, or 0 for one network that learns every table with partners."""
    games: int
    seed: int
    learning_rate: float
    """At the start; it falls in a straight line to 0."""
    trace_decay: float
    batch_games: int

    def __post_init__(self) -> None:
        for name, least, most in (
            ("players", 0, MAX_PLAYERS),
            ("games", 1, 10**12),
            ("seed", 0, 2**64 - 1),
            ("learning_rate", 0, 0.1),
            ("trace_decay", 0, 1),
            ("batch_games", 1, 10_000),
        ):
            if not least <= getattr(self, name) <= most:
                raise InputError(name, f"must be from {least} to {most:,}")


@dataclass(frozen=True, slots=True)
class Progress:
    """A report, made at each checkpoint."""

    games: int
    games_per_second: float
    win_rates: Mapping[str, float]
    """Of official games since the last report, with their exploring moves."""


def checkpoint_of(out: Path) -> Path:
    """Where the run that writes `out` keeps its state."""
    return out.with_name(out.name + ".checkpoint")


def train(
    recipe: Recipe, out: Path, *, start_from: Path | None = None, report_seconds: float = 60.0
) -> Iterator[Progress]:
    """Trains, or resumes, writing the weights and a checkpoint before each report."""
    learner: Learner = new(Learner)
    network: Network = new(Network)
    earlier, done = _begin(recipe, out, start_from, learner)
    publish(learner.weights, network)
    play: SelfPlay = new(SelfPlay)
    play.players, play.trace_decay = recipe.players, recipe.trace_decay
    play.seed = np.uint64(recipe.seed)
    steps = new_array(Step, MAX_STEPS)
    while done < recipe.games:
        started, before = time.monotonic(), done
        while done == before or (
            done < recipe.games and time.monotonic() - started < report_seconds
        ):
            games = min(recipe.batch_games, recipe.games - done)
            train_batch(play, steps, learner, network, done, games, _rate(recipe, done))
            done += games
        recipes = (*earlier, {**asdict(recipe), "games_played": done})
        _save_checkpoint(checkpoint_of(out), recipes, learner)
        save_weights(out, Weights(network, recipes))
        yield Progress(done, (done - before) / (time.monotonic() - started), _take_win_rates(play))


def _rate(recipe: Recipe, done: int) -> float:
    warm_up = min(1.0, (done / recipe.batch_games + 1) / _WARM_UP_BATCHES)
    return recipe.learning_rate * warm_up * (1 - done / recipe.games)


def _begin(
    recipe: Recipe, out: Path, start_from: Path | None, learner: Learner
) -> tuple[tuple[Mapping[str, Any], ...], int]:
    """Fills the learner. Returns earlier runs' recipes, and the games that this one played."""
    if checkpoint_of(out).exists():
        return _resume(recipe, checkpoint_of(out), learner)
    if out.exists():
        raise InputError(str(out), "exists and has no checkpoint beside it; choose another name")
    out.parent.mkdir(parents=True, exist_ok=True)
    if start_from is None:
        _randomise(learner.weights, recipe.seed)
        return (), 0
    start = load_weights(start_from)
    adopt(start.network, learner.weights)
    return start.recipes, 0


def _randomise(weights: Parameters, seed: int) -> None:
    random = np.random.default_rng(seed)
    for name in LAYERS:
        layer = getattr(weights, name)
        spread = _FIRST_LAYER_SPREAD if name == "first" else math.sqrt(1 / len(layer))
        layer[...] = random.normal(0, spread, layer.shape)


def _resume(
    recipe: Recipe, path: Path, learner: Learner
) -> tuple[tuple[Mapping[str, Any], ...], int]:
    header, arrays = read_archive(path)
    for part in _SAVED_PARTS:
        copy_layers(path, arrays, f"{part}.", getattr(learner, part))
    *earlier, current = header["recipes"]
    for name, value in asdict(recipe).items():
        if current[name] != value:
            raise InputError(name, f"is {value}, but the run in {path} began with {current[name]}")
    return tuple(earlier), current["games_played"]


def _save_checkpoint(path: Path, recipes: tuple[Mapping[str, Any], ...], learner: Learner) -> None:
    arrays = {
        f"{part}.{name}": getattr(getattr(learner, part), name)
        for part in _SAVED_PARTS
        for name in LAYERS
    }
    write_archive(path, {"recipes": recipes}, arrays)


def _take_win_rates(play: SelfPlay) -> dict[str, float]:
    rates = {}
    for tally in range(TALLIES):
        if play.games[tally]:
            name = ("Gold", "Silver", "win")[tally] if play.players == 1 else f"{tally} players"
            rates[name] = float(play.wins[tally] / play.games[tally])
        play.games[tally] = play.wins[tally] = 0
    return rates
