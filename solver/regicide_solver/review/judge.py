"""Judges one position at a time, all with the same budget."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from regicide_engine import Move
from regicide_engine.deal import MAX_SEED
from regicide_engine.position.view import view_of
from regicide_engine.record.moment import Moment
from regicide_solver.advice import Limit, Objective, Recommendation, StopReason
from regicide_solver.review import grading
from regicide_solver.review.findings import Decision, Grade
from regicide_solver.review.reasons import reasons

if TYPE_CHECKING:
    from regicide_solver.solver import Solver


_LONG_PAUSE = 0.3
"""As a share of a search's time."""
_SIMULATIONS_PER_MILLISECOND = 10


class Interrupted(Exception):  # noqa: N818 - it is no error
    """The caller's `should_stop` said so."""


@dataclass(slots=True, kw_only=True)
class Judge:
    solver: "Solver"
    limit: Limit
    objective: Objective
    seed: int
    should_stop: Callable[[], bool]
    warnings: dict[str, None] = field(default_factory=dict)
    """The solver's own, each once, in order."""

    def decision(self, moment: Moment, move: Move, turn: int, decisions_left: int) -> Decision:
        """Compares the move with the best one, in one search."""
        ranking = self._ranking(moment, turn, top=2, include=(move,))
        best, played = ranking[0], next(advised for advised in ranking if advised.move == move)
        loss, noise = grading.gap(best, played), grading.noise(best, played)
        if played is best:
            grade, rival = grading.grade_of_best(moment, best, ranking[1]), ranking[1]
        else:
            grade, rival = grading.grade_of_loss(loss, noise), played
        told = () if grade in (Grade.BEST, Grade.GOOD) else reasons(moment, best, rival)
        if grade is Grade.GREAT:
            lead = 100 * grading.gap(best, rival)
            told = (f"The next best move, {rival.move}, gives up {lead:.1f} points.", *told)
        return Decision(
            turn=turn,
            position=moment.position(),
            played=played,
            best=best,
            loss=loss,
            noise=noise,
            grade=grade,
            reasons=told,
            decisions_left=decisions_left,
        )

    def chance(self, moment: Moment, turn: int) -> float:
        """With the best move, on the owner's turn."""
        return self._ranking(moment, turn, top=1, include=())[0].win_probability

    def _ranking(
        self, moment: Moment, turn: int, top: int, include: tuple[Move, ...]
    ) -> tuple[Recommendation, ...]:
        position, clock = moment.position(), _PauseClock(self.should_stop)
        if self.should_stop():
            raise Interrupted
        search = partial(
            self.solver.recommend,
            position,
            top=top,
            include=include,
            objective=self.objective,
            seed=(self.seed + turn) & MAX_SEED,
            should_stop=clock.should_stop,
        )
        advice = search(limit=self.limit)
        millis = advice.stats.elapsed_millis
        if advice.stats.stop_reason is StopReason.TIME and clock.millis > _LONG_PAUSE * millis:
            # The time ran on during the pause. A count of about the same worth cannot.
            count = (self.limit.millis or 0) * _SIMULATIONS_PER_MILLISECOND
            advice = search(limit=Limit(simulations=min(count, self.limit.simulations or count)))
        if advice.stats.stop_reason is StopReason.INTERRUPTED:
            raise Interrupted
        _, assumed = view_of(position)
        self.warnings |= {text: None for text in advice.warnings if text not in assumed}
        return advice.recommendations


class _PauseClock:
    """Measures how long `should_stop` blocks, as a server's does while hints go first."""

    def __init__(self, should_stop: Callable[[], bool]) -> None:
        self._should_stop = should_stop
        self.millis = 0.0

    def should_stop(self) -> bool:
        began = time.perf_counter()
        stops = self._should_stop()
        self.millis += 1000 * (time.perf_counter() - began)
        return stops
