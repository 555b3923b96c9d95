"""The coach's searches. Each is seeded and counted, so a game always gets the same notes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from regicide_engine import Move, Position
from regicide_solver.advice import Advice, Limit, Recommendation, StopReason
from regicide_solver.review.judge import Interrupted
from regicide_solver.solver import Solver


@dataclass(frozen=True, slots=True)
class Examiner:
    solver: Solver
    should_stop: Callable[[], bool] = lambda: False
    seed: int = 0

    def search(self, position: Position, simulations: int, **options: Any) -> Advice:
        """Raises `Interrupted` if `should_stop` says so."""
        advice = self.solver.recommend(
            position,
            limit=Limit(simulations=simulations),
            seed=self.seed,
            is_complete=True,
            should_stop=self.should_stop,
            **options,
        )
        if advice.stats.stop_reason is StopReason.INTERRUPTED or self.should_stop():
            raise Interrupted
        return advice


def row_of(move: Move, advice: Advice) -> Recommendation:
    return next(row for row in advice.recommendations if row.move == move)
