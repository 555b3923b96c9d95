"""Whether a long search agrees with the puzzles' answers, and regular players get them wrong."""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.cells import Row
from benchmarks.levels.reviews import played
from regicide_solver import Limit, Solver
from regicide_solver.coach.bank import load_bank
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.study import study_game
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players

_REGULAR, _TRIES = NAMED_LEVELS["regular"], 10


def soundness(args: argparse.Namespace) -> Iterator[Row]:
    """The search and the players have seeds that played no part in making the puzzles."""
    yield "Puzzles", "The search's move is an answer", "Wrong tries of regular players"
    solver, seeds, limit = Solver(), count(args.first_seed), Limit(simulations=args.simulations)
    puzzles = [*islice(_own(solver, args) if args.own else _shipped(args), args.puzzles)]
    agreed = wrong = 0
    for puzzle in puzzles:
        advice = solver.recommend(
            puzzle.position, limit=limit, top=1, seed=next(seeds), is_complete=True
        )
        agreed += advice.recommendations[0].move in puzzle.answers
        tries = (
            model_players(_REGULAR, seed)(puzzle.position, 0) for seed in islice(seeds, _TRIES)
        )
        wrong += sum(move not in puzzle.answers for move in tries)
    yield str(len(puzzles)), str(agreed), f"{wrong / (_TRIES * len(puzzles)):.0%}"


def _shipped(args: argparse.Namespace) -> Iterator[Puzzle]:
    entries = [*load_bank().values()]
    random.Random(args.first_seed).shuffle(entries)
    return (entry.puzzle() for entry in entries)


def _own(solver: Solver, args: argparse.Namespace) -> Iterator[Puzzle]:
    for seed in count(args.first_seed):
        record = played(model_players(_REGULAR, seed), args.players, seed)
        errors = study_game(Examiner(solver), record).errors
        yield from (puzzle for puzzle in errors.values() if puzzle.is_clear)
