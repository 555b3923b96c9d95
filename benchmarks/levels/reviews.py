"""Whether a review knows a player's level, and faults the right games."""

import argparse
from collections.abc import Iterator
from statistics import fmean

from benchmarks.cells import Row
from regicide_engine import Deal, Game, Move, Position, Record, Recorder
from regicide_solver import Limit, Solver
from regicide_solver.bots import Bot
from regicide_solver.levels import NAMED_LEVELS, SOLVER, level_name
from regicide_solver.models import model_players
from regicide_solver.review import Grade, review_game

_GAMES_TO_A_MEAN = 10
_NAMES = [*NAMED_LEVELS, SOLVER]
_SOLVERS_PLAY = Limit(simulations=150)


def estimates(args: argparse.Namespace) -> Iterator[Row]:
    """The means of ten reviews that are within one named level, and the single ranges that hold."""
    yield "Players", "Level", "Mean estimate", "Means within one name", "Ranges that hold"
    solver, no_search = Solver(), Limit(simulations=0)  # The estimate rests on no search.
    for players in args.players:
        for name, level in NAMED_LEVELS.items():
            found, held = [], 0
            for seed in args.seeds:
                record = _record(model_players(level, seed), players, seed)
                summary = review_game(solver, record, limit=no_search).summary
                if summary.estimated_level and (span := summary.estimated_level_range):
                    found.append(summary.estimated_level)
                    held += span.low <= level <= span.high
            tens = zip(*[iter(found)] * _GAMES_TO_A_MEAN, strict=False)
            near = [abs(_NAMES.index(level_name(fmean(t))) - _NAMES.index(name)) <= 1 for t in tens]
            within = f"{sum(near)} of {len(near)}"
            yield str(players), name, f"{fmean(found):.0%}", within, f"{held / len(found):.0%}"


def mistakes(args: argparse.Namespace) -> Iterator[Row]:
    """Reviews as the terminal makes them. A blunder is a mistake too."""
    yield "Players", "Casual games with a mistake", "The solver's moves called mistakes"
    solver = Solver()

    def follower(position: Position, _seat: int) -> Move:
        return solver.recommend(position, limit=_SOLVERS_PLAY, seed=0).recommendations[0].move

    for players in args.players:
        casual = [
            any(_faults(solver, _record(model_players(NAMED_LEVELS["casual"], n), players, n)))
            for n in args.seeds
        ]
        some = args.seeds[:: len(NAMED_LEVELS)]  # Each of these games gives dozens of moves.
        own = [each for n in some for each in _faults(solver, _record(follower, players, n))]
        yield str(players), f"{sum(casual)} of {len(casual)}", f"{sum(own)} of {len(own):,}"


def _record(bot: Bot, players: int, seed: int) -> Record:
    recorder = Recorder(game := Game(Deal(seed), players=players))
    while not game.is_over:
        recorder.play(bot(game.position(), game.seat))
    return recorder.record


def _faults(solver: Solver, record: Record) -> list[bool]:
    review = review_game(
        solver, record, estimate_own_level=True, estimate_partner_level=True, count_medals=True
    )
    return [each.grade in (Grade.MISTAKE, Grade.BLUNDER) for each in review.decisions]
