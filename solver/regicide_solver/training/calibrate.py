"""Fits a network's calibration on games that the search plays with it."""

import random
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from regicide_engine.kernel.constants import ENEMIES
from regicide_solver.advice import Limit, Objective
from regicide_solver.arena import Result, Table, advised, play_game
from regicide_solver.calibration import TERMS, Calibration, terms
from regicide_solver.solver import Solver
from regicide_solver.weightfile import file_name, load_weights, save_weights

_SHRINKAGE = 40.0
"""Pulls the coefficients towards 0. A game's decisions share one result, so they tell less than
their number suggests, and a table that hardly ever loses tells next to nothing."""
_NEWTON_STEPS = 25


def calibrate(
    path: Path, players: int, *, games: int, simulations: int, seed: int
) -> Iterator[int]:
    """Plays games, yielding how many so far, then writes the fit into the weights file.

    Solo is fitted on Gold, the objective whose games are lost often enough to learn from.
    """
    weights = load_weights(path)
    table = Table(players=players, objective=Objective.GOLD if players == 1 else Objective.WIN)
    seeds, results = random.Random(seed), []
    with tempfile.TemporaryDirectory() as folder:
        save_weights(Path(folder, file_name(players)), replace(weights, calibration=Calibration()))
        player = advised(Solver(weights=folder), Limit(simulations=simulations))
        for played in range(1, games + 1):
            results.append(play_game(player, table, seeds.getrandbits(64)))
            yield played
    method = {"players": players, "games": games, "simulations": simulations, "seed": seed}
    recipes = (*weights.recipes, {"calibration": method})
    save_weights(path, replace(weights, recipes=recipes, calibration=fit(results)))


def fit(results: Iterable[Result]) -> Calibration:
    """Ridge logistic regression of the results on the uncalibrated promises."""
    rows = [
        (*terms(promise.chance, ENEMIES - promise.enemies_defeated), result.won)
        for result in results
        for promise in result.promises
        if 0 < promise.chance < 1
    ]
    log_odds, won = np.array([row[0] for row in rows]), np.array([row[2] for row in rows])
    values = np.array([row[1] for row in rows]).reshape(-1, TERMS)
    coefficients = np.zeros(TERMS)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh((log_odds + values @ coefficients) / 2)) / 2
        slope = values.T @ (chances - won) + _SHRINKAGE * coefficients
        curvature = (values.T * chances * (1 - chances)) @ values + _SHRINKAGE * np.eye(TERMS)
        coefficients -= np.linalg.solve(curvature, slope).clip(-1, 1)
    return Calibration(tuple(coefficients.tolist()))
