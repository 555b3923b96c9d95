"""Measures a review: whether it finds a planted blunder, spares the solver, adds up, and is quick.

Games go round the tables below. The solver plays every seat, any of which may blunder, and the
whole table is reviewed.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from regicide_engine import Deal, Game, Move, Position, Record, Recorder
from regicide_engine.record.recorder import seat_records
from regicide_solver import Levels, Limit, Objective, Solver
from regicide_solver.review import Grade, Review, review_game
from regicide_solver.stats import wilson

TABLES = (
    (1, Objective.WIN),
    (1, Objective.GOLD),
    (2, Objective.WIN),
    (3, Objective.WIN),
    (4, Objective.WIN),
)
LEAST_BLUNDER = 0.2
LATEST_FIRST_TRY = 50
"""The turn from which a blunder is looked for is drawn below it."""
EVERY_MOVE = 2000
JUDGE_SEED, REVIEW_SEED = 1_000_001, 2_000_001


class Games:
    def __init__(self, args: argparse.Namespace) -> None:
        self.solver = Solver()
        self._play = Limit(simulations=args.play_simulations)
        self._judge = Limit(simulations=args.judge_simulations)
        self._review = Limit(simulations=args.review_simulations)
        self._first_seed: int = args.first_seed
        self._levels = Levels(own=args.level, partners=args.level)
        self._tables = [table for table in TABLES if table[0] > 1 or not args.partners]

    def reviews(self, *, with_blunder: bool) -> Iterator[tuple[Review, int | None]]:
        """Each with the turn of its blunder. A game that offered none is passed over."""
        for seed, (players, objective) in zip(count(self._first_seed), cycle(self._tables)):
            record, turn = self.play(seed, players, objective, with_blunder=with_blunder)
            if turn is not None or not with_blunder:
                moves = [each.move for each in record.turns]
                own, *others = seat_records(Game(Deal(seed), players=players), moves)
                review = review_game(
                    self.solver,
                    own,
                    other_records=others,
                    limit=self._review,
                    objective=objective,
                    levels=self._levels,
                    seed=REVIEW_SEED,
                )
                yield review, turn

    def play(
        self, seed: int, players: int, objective: Objective, *, with_blunder: bool
    ) -> tuple[Record, int | None]:
        rng, recorder = random.Random(seed), Recorder(Game(Deal(seed), players=players))
        game, planted, first_try = recorder.game, None, rng.randrange(LATEST_FIRST_TRY)
        for turn in count():
            if game.is_over:
                break
            position, move = game.position(), None
            if with_blunder and planted is None and turn >= first_try:
                move = self._blunder(position, objective, rng)
                planted = None if move is None else turn
            if move is None:
                advice = self.solver.recommend(
                    position, limit=self._play, top=1, objective=objective, seed=turn
                )
                move = advice.recommendations[0].move
            recorder.play(move)
        return recorder.record, planted

    def _blunder(self, position: Position, objective: Objective, rng: random.Random) -> Move | None:
        """A move that a deeper search than the review's, on other worlds, puts 20 points behind."""
        best, *others = self.solver.recommend(
            position, limit=Limit(simulations=0), top=EVERY_MOVE, objective=objective
        ).recommendations
        suspects = [
            other.move
            for other in others
            if best.win_probability - other.win_probability >= LEAST_BLUNDER
            and not other.effects.loses_game
        ]
        if not suspects:
            return None
        move = rng.choice(suspects)
        ranking = self.solver.recommend(
            position, limit=self._judge, top=1, include=[move], objective=objective, seed=JUDGE_SEED
        ).recommendations
        loss = ranking[0].win_probability - ranking[-1].win_probability
        return move if loss >= LEAST_BLUNDER else None


def share(successes: int, trials: int) -> str:
    rate = wilson(successes, trials)
    return f"{successes} of {trials}, {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def imbalance(review: Review) -> float:
    summary = review.summary
    return abs(summary.start_probability + summary.skill + summary.luck - summary.final_probability)


def command_seconds(record: Record) -> float:
    """From starting `regicide review` with its defaults until it ends."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.txt")
        path.write_text(str(record), encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "regicide_cli", "review", str(path)]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blunders", type=int, default=60, help="games with a planted blunder")
    parser.add_argument("--own", type=int, default=15, help="games with none")
    parser.add_argument("--timed", type=int, default=3, help="solo games to time the command on")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--partners", action="store_true", help="leave out the solo games")
    parser.add_argument("--level", type=float, help="the review's (default: the solver's)")
    parser.add_argument("--play-simulations", type=int, default=150)
    parser.add_argument("--judge-simulations", type=int, default=4000)
    parser.add_argument("--review-simulations", type=int, help="(default: the review's own limit)")
    args = parser.parse_args()
    games = Games(args)
    planted = list(islice(games.reviews(with_blunder=True), args.blunders))
    own = [review for review, _ in islice(games.reviews(with_blunder=False), args.own)]
    if planted:
        found = sum(review.summary.worst_turn == turn for review, turn in planted)
        print(f"planted blunder named the worst move  {share(found, len(planted))}")
    if grades := [decision.grade for review in own for decision in review.decisions]:
        mistakes = grades.count(Grade.MISTAKE) + grades.count(Grade.BLUNDER)
        print(f"own moves called mistakes or worse    {share(mistakes, len(grades))}")
        for grade in (Grade.INACCURACY, Grade.GREAT):
            print(f"own moves graded {grade.value:21}{share(grades.count(grade), len(grades))}")
    if reviews := [*own, *(review for review, _ in planted)]:
        print(f"start + skill + luck - result         at most {max(map(imbalance, reviews)):.0e}")
    seeds = range(args.first_seed, args.first_seed + args.timed)
    records = [games.play(seed, 1, Objective.WIN, with_blunder=False)[0] for seed in seeds]
    if seconds := list(map(command_seconds, records)):
        turns = statistics.mean(len(record.turns) for record in records)
        print(f"`regicide review`, {turns:.0f} turns a game    ", end="")
        print(f"median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
