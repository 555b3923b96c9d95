"""A training run: its recipe, its schedule and its checkpoints."""

import math
import operator
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from regicide_engine.errors import InputError, WeightsError
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.records import new, new_array
from regicide_solver.kernel.net.layers import Network
from regicide_solver.levels import LAST_STEP
from regicide_solver.network.files import (
    LAYERS,
    Weights,
    copy_layers,
    load_weights,
    read_archive,
    save_weights,
    write_archive,
)
from regicide_solver.network.skills import judgement, skills_at
from regicide_solver.training.learner import Learner, Parameters, adopt, publish
from regicide_solver.training.recipe import Recipe
from regicide_solver.training.selfplay import MAX_STEPS, TALLIES, SelfPlay, Step, train_batch

_SAVED_PARTS = ("weights", "mean_slope", "mean_square")
_WARM_UP_BATCHES = 500
_FIRST_LAYER_SPREAD = 0.04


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
    play, steps = _self_play(recipe), new_array(Step, MAX_STEPS)
    networks = network, judgement(recipe.players or MAX_PLAYERS) if recipe.levels else network
    if done >= recipe.games and not out.exists():
        save_weights(out, Weights(network, (*earlier, {**asdict(recipe), "games_played": done})))
    while done < recipe.games:
        started, before = time.monotonic(), done
        while done == before or (
            done < recipe.games and time.monotonic() - started < report_seconds
        ):
            games = min(recipe.batch_games, recipe.games - done)
            train_batch(play, steps, learner, *networks, done, games, _rate(recipe, done))
            done += games
        recipes = (*earlier, {**asdict(recipe), "games_played": done})
        _save_checkpoint(checkpoint_of(out), recipes, learner)
        save_weights(out, Weights(network, recipes))
        yield Progress(done, (done - before) / (time.monotonic() - started), _take_win_rates(play))


def stored_recipe(out: Path) -> Recipe | None:
    """That of the run which writes `out`, if it has begun."""
    path = checkpoint_of(out)
    return _recipe_in(path, read_archive(path)[0])[0] if path.exists() else None


def _recipe_in(path: Path, header: Mapping[str, Any]) -> tuple[Recipe, int]:
    """A checkpoint's own, and the games played so far."""
    try:
        settings = dict(header["recipes"][-1])
        played = operator.index(settings.pop("games_played"))
        return Recipe(**settings), played
    except (LookupError, TypeError, ValueError):
        raise WeightsError(str(path), "does not hold the settings of a training run") from None


def _self_play(recipe: Recipe) -> SelfPlay:
    play: SelfPlay = new(SelfPlay)
    play.players, play.trace_decay = recipe.players, recipe.trace_decay
    play.seed, play.lesson.at_levels = np.uint64(recipe.seed), recipe.levels
    for players in range(1, MAX_PLAYERS + 1):
        play.skills[players - 1] = [skills_at(players, step) for step in range(LAST_STEP + 1)]
    return play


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
    stored, played = _recipe_in(path, header)
    for name, value in asdict(recipe).items():
        if (began := getattr(stored, name)) != value:
            raise InputError(name, f"is {value}, but the run in {path} began with {began}")
    return tuple(header["recipes"][:-1]), played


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
