"""A network in training: its weights, the threads that play with it, and its optimiser."""

from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.records import new, new_array
from regicide_engine.kernel.state import World
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.training.retries import MAX_RETRIES
from regicide_solver.kernel.training.selfplay import (
    MAX_STEPS,
    TALLIES,
    SelfPlay,
    Step,
    play_and_learn,
)
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.network.files import copy_arrays, layers_of
from regicide_solver.network.shape import Size
from regicide_solver.network.skills import all_skills, judgement
from regicide_solver.training.optimiser import Optimiser
from regicide_solver.training.parameters import begin, publish
from regicide_solver.training.recipe import Recipe

_WARM_UP_BATCHES = 500


class Trainer:
    """`start` or `restore` must come first. `network` then always plays with the latest weights."""

    def __init__(self, recipe: Recipe, size: Size, threads: int) -> None:
        self.network: Network = new(Network)
        self._recipe, self._size = recipe, size
        self._weights: Parameters = new(Parameters)
        self._plays = [_self_play(recipe) for _ in range(threads)]
        self._scratch = [
            (new_array(Step, MAX_STEPS), new_array(World, MAX_RETRIES)) for _ in range(threads)
        ]
        gradients = [play.learner.gradient for play in self._plays]
        self._optimiser = Optimiser(self._weights, gradients, size)
        players = recipe.players or MAX_PLAYERS
        self._judgement = judgement(players) if recipe.levels else self.network

    def start(self, network: Network | None) -> None:
        """From a network that is no larger, or else from random weights."""
        begin(self._weights, network, self._size, self._recipe.seed)
        publish(self._weights, self._size, self.network)

    def state(self) -> dict[str, Any]:
        """The arrays of a checkpoint."""
        layers = layers_of(self._weights, self._size)
        weights = {f"weights.{name}": layer for name, layer in layers.items()}
        return weights | self._optimiser.moments | self._optimiser.axes

    def restore(self, path: Path, arrays: Mapping[str, Any]) -> None:
        """From a checkpoint's arrays. One from before format 3 has no axes but the plain ones."""
        copy_arrays(path, {**self._optimiser.axes, **arrays}, self.state())
        publish(self._weights, self._size, self.network)

    def learn_batch(self, done: int, pool: Executor) -> int:
        """Plays the batch that follows `done` games, and takes a step. Returns the games so far."""
        recipe, threads = self._recipe, len(self._plays)
        games, number = min(recipe.batch_games, recipe.games - done), done // recipe.batch_games

        def play_share(thread: int) -> None:
            first, end = (done + games * part // threads for part in (thread, thread + 1))
            memory = self._plays[thread], *self._scratch[thread], self._weights
            play_and_learn(*memory, self.network, self._judgement, first, end - first)

        list(pool.map(play_share, range(threads)))
        warm_up = min(1.0, (number + 1) / _WARM_UP_BATCHES)
        self._optimiser.step(
            recipe.learning_rate * warm_up * (1 - done / recipe.games), number, pool
        )
        publish(self._weights, self._size, self.network)
        return done + games

    def take_win_rates(self) -> dict[str, float]:
        """Of the official games since the last call."""
        rates = {}
        for tally in range(TALLIES):
            if games := sum(play.games[tally] for play in self._plays):
                is_solo = self._recipe.players == 1
                name = ("Gold", "Silver", "win")[tally] if is_solo else f"{tally} players"
                rates[name] = float(sum(play.wins[tally] for play in self._plays) / games)
            for play in self._plays:
                play.games[tally] = play.wins[tally] = 0
        return rates


def _self_play(recipe: Recipe) -> SelfPlay:
    play: SelfPlay = new(SelfPlay)
    play.players, play.trace_decay = recipe.players, recipe.trace_decay
    play.seed, play.lesson.at_levels = recipe.seed, recipe.levels
    np.asarray(play.skills)[...] = all_skills()
    return play
