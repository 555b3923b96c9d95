"""Prints what each idea of a hint's reasons is worth, from the network's gaps between moves."""

import random
from dataclasses import replace

import numpy as np

from regicide_engine import Deal, Game
from regicide_solver import Levels, Limit, Options, Solver
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.reasons import deeds, ideas
from regicide_solver.reasons.explain import gap_between
from regicide_solver.reasons.lines import Line
from regicide_solver.search.taste import PEOPLE

_FIRST_SEED, _GAMES = 1 << 41, 300
_NETWORK = Options(limit=Limit(simulations=0), top=8, is_complete=True)
_OPTIONS = (
    replace(_NETWORK, levels=PEOPLE),
    replace(_NETWORK, levels=Levels(partners=PEOPLE.partners)),
)
"""A review's and a hint's, for every other game."""


def comparisons(solver: Solver, players: int, seed: int) -> list[list[float]]:
    """For each position of a game: how two moves differ in each idea, and last in log-odds."""
    game, bot = Game(Deal(seed), players=players), model_players(NAMED_LEVELS["regular"], seed)
    found, dice = [], random.Random(seed)
    while not game.is_over:
        position = game.position()
        rows = solver.recommend(position, _OPTIONS[seed % 2]).recommendations
        rows = tuple(row for row in rows if not deeds.ending(Line(position, row)).amount)
        if len(rows) > 1:
            first, second = dice.sample(rows, 2)
            one, other = Line(position, first), Line(position, second)
            gap = gap_between(first, second) - gap_between(second, first)
            found.append([*(idea(one).amount - idea(other).amount for idea in ideas.WORTH), gap])
        game.play(bot(position, game.seat))
    return found


def fitted(table: list[list[float]]) -> list[float]:
    """Least squares, dropping each idea that would count against a move."""
    data = np.array(table)
    amounts, gaps = data[:, :-1], data[:, -1]
    while (worths := np.linalg.lstsq(amounts, gaps)[0]).min() < -1e-9:
        amounts[:, (worths * amounts.std(axis=0)).argmin()] = 0
    unexplained = (gaps - amounts @ worths).var() / gaps.var()
    print(f"# They account for {1 - unexplained:.0%} of the variance.")
    return [abs(round(each, 3)) for each in worths.tolist()]


def main() -> None:
    solver, seeds = Solver(), range(_FIRST_SEED, _FIRST_SEED + _GAMES)
    solo = fitted([row for seed in seeds for row in comparisons(solver, 1, seed)])
    shared = fitted([row for seed in seeds for row in comparisons(solver, 2 + seed % 3, seed)])
    for idea, *worths in zip(ideas.WORTH, solo, shared, strict=True):
        print(f"    {idea.__module__.rpartition('.')[2]}.{idea.__name__}: {tuple(worths)},")


if __name__ == "__main__":
    main()
