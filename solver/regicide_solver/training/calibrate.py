"""Fits a network's calibration on games that the search plays with it."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from regicide_engine.kernel.constants import ENEMIES, MAX_JESTERS
from regicide_solver.advice import Limit, Objective
from regicide_solver.arena.games import GOLD_POINTS, Promise, Result, Table, advised, play_game
from regicide_solver.kernel.training.curriculum import ANY_TABLE
from regicide_solver.network.calibration import TERMS, Calibration, Kind, log_odds, terms
from regicide_solver.network.files import load_weights, save_weights
from regicide_solver.network.folder import file_name
from regicide_solver.network.rule_sets import is_official, usual_mix
from regicide_solver.search.objectives import FLIPS_ALLOWED
from regicide_solver.solver import Solver

_SHRINKAGE = 40.0
"""Pulls the coefficients towards 0. A game's decisions share one result, so they tell less than
their number suggests, and a table that hardly ever loses tells next to nothing."""
_NEWTON_STEPS = 25
_UNSEARCHED = 0.3
"""The share of games that the network plays alone, which show its own bias."""
_SOLO_OBJECTIVES = (*[Objective.GOLD] * 3, Objective.BEST_MEDAL, Objective.WIN)
"""Official solo games take these in turn. Gold is missed most often, so it teaches most."""
_SHARED_TABLES = (2, 4, 3)
"""A network for every table takes these in turn."""


class _Case(NamedTuple):
    """An uncalibrated chance, and whether it came true."""

    chance: float
    promise: Promise
    came_true: float
    """1 or 0, less any luck that came after the promise."""


def calibrate(
    path: Path, players: int, *, games: int, simulations: int, seed: int
) -> Iterator[int]:
    """Plays games, yielding how many so far, then writes the fit into the weights file."""
    weights = load_weights(path)
    dice, results = random.Random(seed), []
    with tempfile.TemporaryDirectory() as folder:
        for size in _SHARED_TABLES if players == ANY_TABLE else (players,):
            save_weights(Path(folder, file_name(size)), replace(weights, calibration=Calibration()))
        solver = Solver(weights=folder)
        for played, table in enumerate(islice(tables(players, dice), games)):
            player = advised(solver, Limit(simulations=simulations * (dice.random() > _UNSEARCHED)))
            results.append((table, play_game(player, table, dice.getrandbits(64))))
            yield played + 1
    method = {"players": players, "games": games, "simulations": simulations, "seed": seed}
    recipes = (*weights.recipes, {"calibration": method})
    save_weights(path, replace(weights, recipes=recipes, calibration=fit(results)))


def tables(players: int, dice: random.Random) -> Iterator[Table]:
    """The kinds of game to fit on, without end."""
    for turn in count():
        for size in _SHARED_TABLES if players == ANY_TABLE else (players,):
            if turn % 2:
                yield Table(players=size, rules=usual_mix(size, dice), weighs_luck=True)
            else:
                aims = _SOLO_OBJECTIVES if size == 1 else (Objective.WIN,)
                yield Table(players=size, objective=aims[turn // 2 % len(aims)], weighs_luck=True)


def fit(results: Iterable[tuple[Table, Result]]) -> Calibration:
    """From games that were played with no calibration."""
    cases = defaultdict(list)
    for table, result in results:
        for promise in result.promises:
            for kind, case in _cases(table, promise, result):
                if 0 < case.chance < 1:
                    cases[kind].append(case)
    return Calibration({kind: _regression(found) for kind, found in cases.items()})


def _cases(table: Table, promise: Promise, result: Result) -> Iterator[tuple[Kind, _Case]]:
    kind = Kind.WIN if is_official(table.players, table.rules) else Kind.HOUSE_RULES
    yield kind, _Case(promise.chance, promise, result.adjusted + promise.luck_so_far)
    if promise.medals is None or promise.chance == 0:
        return
    # By the flips of the whole game: the chance of a win within so many, and whether it came.
    chances = np.cumsum([promise.medals.gold, promise.medals.silver, promise.medals.bronze])
    came = [result.medal_points >= GOLD_POINTS - flips for flips in range(MAX_JESTERS + 1)]
    for flips in range(MAX_JESTERS):
        fewer, more = chances[flips], chances[flips + 1]
        if flips < FLIPS_ALLOWED.get(table.objective, MAX_JESTERS):
            if came[flips + 1] and more > 0:
                medal = Kind.MEDAL if kind is Kind.WIN else Kind.HOUSE_MEDAL
                yield medal, _Case(fewer / more, promise, came[flips])
        elif not came[flips] and fewer < 1 and kind is Kind.WIN:
            yield Kind.RESCUE, _Case((more - fewer) / (1 - fewer), promise, came[flips + 1])


def _regression(cases: Sequence[_Case]) -> tuple[float, ...]:
    """Ridge logistic regression of the results on the uncalibrated chances."""
    odds = np.array([log_odds(case.chance) for case in cases])
    came_true = np.array([case.came_true for case in cases])
    values = np.array(
        [
            terms(case_odds, ENEMIES - case.promise.enemies_defeated, case.promise.simulations)
            for case, case_odds in zip(cases, odds, strict=True)
        ]
    )
    coefficients = np.zeros(TERMS)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh((odds + values @ coefficients) / 2)) / 2
        slope = values.T @ (chances - came_true) + _SHRINKAGE * coefficients
        curvature = (values.T * chances * (1 - chances)) @ values + _SHRINKAGE * np.eye(TERMS)
        coefficients -= np.linalg.solve(curvature, slope).clip(-1, 1)
    return tuple(coefficients.tolist())
