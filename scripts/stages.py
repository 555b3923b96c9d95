"""Draws the sample of positions from which a hint guesses the facts that it was not told."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np

from regicide_engine import Deal, Game
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.position.view import View, view_of
from regicide_solver import Limit, Solver
from regicide_solver.guesses.stages import SAMPLE, numbers_of, stage_of
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players

_FIRST_SEED = 1 << 40
_SOLO_ROWS, _TABLE_ROWS, _KEPT = 4000, 1200, 0.3
"""For each rank of enemy; and the share of a game's positions that are kept."""
_LEVELS = (*NAMED_LEVELS.values(), NAMED_LEVELS["casual"], None)


def views(solver: Solver, players: int, seed: int) -> Iterator[View]:
    """Of one game, at the level that its seed picks."""
    game, level = Game(Deal(seed), players=players), _LEVELS[seed % len(_LEVELS)]
    bot, dice = None if level is None else model_players(level, seed), random.Random(seed)
    while not game.is_over:
        position = game.position()
        if dice.random() < _KEPT:
            yield view_of(position)[0]
        if bot:
            game.play(bot(position, game.seat))
        else:
            advice = solver.recommend(position, limit=Limit(simulations=0), top=1)
            game.play(advice.recommendations[0].move)


def main() -> None:
    solver, tables = Solver(), {}
    for players in range(1, MAX_PLAYERS + 1):
        wanted, found = _SOLO_ROWS if players == 1 else _TABLE_ROWS, defaultdict(list)
        for seed in count(_FIRST_SEED):
            for view in views(solver, players, seed):
                found[stage_of(view)].append(numbers_of(view))
            if min(map(len, found.values()), default=0) >= wanted:
                break
        for stage, rows in found.items():
            tables[stage] = np.array(random.Random(1).sample(rows, wanted), np.uint8).T.copy()
    np.savez_compressed(SAMPLE, allow_pickle=False, **tables)


if __name__ == "__main__":
    main()
