"""Whether a review knows a player's level."""

import argparse
from collections.abc import Iterator
from statistics import fmean

from benchmarks.cells import Row
from regicide_engine import Deal, Game, Record, Recorder
from regicide_solver import Limit, Solver
from regicide_solver.bots import Bot
from regicide_solver.levels import NAMED_LEVELS, SOLVER, level_name
from regicide_solver.models import model_players
from regicide_solver.review import review_game

_GAMES_TO_A_MEAN = 10
_NAMES = [*NAMED_LEVELS, SOLVER]


def estimates(args: argparse.Namespace) -> Iterator[Row]:
    """The means of ten reviews that are within one named level, and the single ranges that hold."""
    yield "Players", "Level", "Mean estimate", "Means within one name", "Ranges that hold"
    solver, no_search = Solver(), Limit(simulations=0)  # The estimate rests on no search.
    for players in args.players:
        for name, level in NAMED_LEVELS.items():
            found, held = [], 0
            for seed in args.seeds:
                record = played(model_players(level, seed), players, seed)
                summary = review_game(solver, record, limit=no_search).summary
                if summary.estimated_level and (span := summary.estimated_level_range):
                    found.append(summary.estimated_level)
                    held += span.low <= level <= span.high
            tens = zip(*[iter(found)] * _GAMES_TO_A_MEAN, strict=False)
            near = [abs(_NAMES.index(level_name(fmean(t))) - _NAMES.index(name)) <= 1 for t in tens]
            within = f"{sum(near)} of {len(near)}"
            yield str(players), name, f"{fmean(found):.0%}", within, f"{held / len(found):.0%}"


def played(bot: Bot, players: int, seed: int) -> Record:
    recorder = Recorder(game := Game(Deal(seed), players=players))
    while not game.is_over:
        recorder.play(bot(game.position(), game.seat))
    return recorder.record
