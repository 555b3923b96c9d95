"""Judges one position at a time, and searches longer where the verdict is open."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from regicide_engine import Move, Position
from regicide_engine.deal import MAX_SEED
from regicide_engine.position.view import view_of
from regicide_engine.record.moment import Moment
from regicide_solver.advice import (
    MAX_MILLIS,
    MAX_SIMULATIONS,
    ChanceRange,
    Limit,
    Objective,
    Recommendation,
    StopReason,
)
from regicide_solver.explanation import Explanation
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.reasons.explain import explain
from regicide_solver.review import grading
from regicide_solver.review.findings import Decision, Grade, Stake
from regicide_solver.review.grading import Shortfall
from regicide_solver.review.level import usual_loss
from regicide_solver.search.caveats import caveats
from regicide_solver.search.objectives import Task, task_for
from regicide_solver.search.recommendations import without_chance
from regicide_solver.solver import Solver, weights_for

_NO_SEARCH = Limit(simulations=0)
_LOOKS = (0.5, 2.0)
"""The searches of a decision, as shares of the limit."""
_DRIFT = 0.04
"""With no new card, the chance may move by this much without a second search."""
_LONG_PAUSE = 0.3
"""As a share of a search's time."""
_SIMULATIONS_PER_MILLISECOND = 10


class Interrupted(Exception):  # noqa: N818 - it is no error
    """The caller's `should_stop` said so."""


@dataclass(slots=True, kw_only=True)
class Judge:
    solver: Solver
    limit: Limit
    objective: Objective
    levels: Levels
    count_medals: bool
    seed: int
    should_stop: Callable[[], bool]
    warnings: dict[str, None] = field(default_factory=dict)
    """The solver's own, each once, in order."""
    gravities: dict[int, float] = field(default_factory=dict)
    """By turn."""

    def decision(
        self, moment: Moment, move: Move, turn: int, decisions_left: int, sequel: Decision | None
    ) -> Decision:
        """Compares the move with the best one. `sequel` is the next decision, if no card turns."""
        position = moment.position()
        task = self._task(position)
        ranking = self._settled_ranking(position, task, turn, move, sequel)
        best, played = ranking[0], _row_of(move, ranking)
        shortfall = self._shortfall(task, best, played)
        if played is best:
            rival, lead = ranking[1], self._shortfall(task, best, ranking[1])
            grade = grading.grade_of_best(moment, move, lead)
        else:
            rival, lead, grade = played, shortfall, grading.grade_of_loss(shortfall)
        self.gravities[turn] = shortfall.gravity
        explanation = None
        if grade not in (Grade.BEST, Grade.GOOD):
            explanation = explain(position, best, rival)
        medal_points = grading.in_medal_points(best, played, 1.0).lost
        if task.objective is not task.asked:
            best, played = without_chance(best), without_chance(played)
        return Decision(
            turn=turn,
            position=position,
            played=played,
            best=best,
            loss=grading.gap(best, played),
            noise=shortfall.noise,
            grade=grade,
            reasons=_sentences(explanation, lead if grade is Grade.GREAT else None),
            decisions_left=decisions_left,
            stake=shortfall.stake,
            stake_lost=shortfall.lost,
            medal_points_lost=medal_points if best.medals else None,
            usual_loss=self._usual_loss(task, best),
            explanation=explanation,
        )

    def chance(self, moment: Moment, turn: int) -> float:
        """On the owner's turn, before the move."""
        task = self._task(position := moment.position())
        (best,) = self._ranking(position, task, turn, top=1, include=(), share=1)
        if task.objective is not task.asked:
            return 0.0
        return best.win_probability - self._usual_loss(task, best)

    def glance(self, position: Position) -> float:
        """The network's chance with the best move."""
        advice = self.solver.recommend(
            position,
            limit=_NO_SEARCH,
            top=1,
            objective=self.objective,
            levels=self.levels,
            seed=0,
            is_complete=True,
        )
        return sum(best.win_probability for best in advice.recommendations)

    def _task(self, position: Position) -> Task:
        view, _ = view_of(position)
        task = task_for(view, self.objective, self.levels)
        self.warnings |= dict.fromkeys(caveats(task.asked, task.objective))
        return task

    def _shortfall(self, task: Task, best: Recommendation, other: Recommendation) -> Shortfall:
        if task.for_medals:
            return grading.in_medal_points(best, other, 1.0)
        stake = Stake[task.objective.name]
        found = [grading.in_chance(stake, best, other, at_levels=self.levels != ADVISED)]
        if self.count_medals and best.medals and task.asked is Objective.WIN:
            found.append(grading.in_medal_points(best, other, grading.COUNTED_MEDAL))
        return max(found, key=lambda shortfall: shortfall.gravity)

    def _usual_loss(self, task: Task, best: Recommendation) -> float:
        if self.levels.own is None or task.objective is not task.asked or not best.win_probability:
            return 0.0
        network = weights_for(self.solver, task.board.players, self.levels).network
        return min(usual_loss(task, network, best.move), best.win_probability)

    def _settled_ranking(
        self, position: Position, task: Task, turn: int, move: Move, sequel: Decision | None
    ) -> Sequence[Recommendation]:
        """Searches longer if the verdict is open, or if the sequel disputes the move's chance.

        If it still does in the end it is believed, since its search was of this move alone.
        """
        later = None
        if sequel and not task.for_medals and sequel.stake is Stake[task.objective.name]:
            later = sequel.best.win_probability - sequel.usual_loss
            later = later if task.objective is task.asked else None
        for share in _LOOKS:
            ranking = self._ranking(position, task, turn, top=2, include=(move,), share=share)
            best, played = ranking[0], _row_of(move, ranking)
            rival = ranking[1] if played is best else played
            is_disputed = later is not None and abs(later - played.win_probability) > _DRIFT
            shortfall = self._shortfall(task, best, rival)
            if not is_disputed and not grading.is_open(shortfall, played, best):
                break
        if later is None or not is_disputed:
            return ranking
        reach = ChanceRange(min(played.win_range.low, later), max(played.win_range.high, later))
        believed = replace(played, win_probability=later, win_range=reach, tied=False)
        rows = [believed if row is played else row for row in ranking]
        return sorted(rows, key=lambda row: -row.win_probability)

    def _ranking(
        self,
        position: Position,
        task: Task,
        turn: int,
        top: int,
        include: tuple[Move, ...],
        share: float,
    ) -> tuple[Recommendation, ...]:
        """For what the advice plays for, which may be less than the objective."""
        clock = _PauseClock(self.should_stop)
        if self.should_stop():
            raise Interrupted
        search = partial(
            self.solver.recommend,
            position,
            top=top,
            include=include,
            objective=task.objective,
            levels=self.levels,
            seed=(self.seed + turn) & MAX_SEED,
            is_complete=True,
            should_stop=clock.should_stop,
        )
        limit = _scaled(self.limit, share)
        advice = search(limit=limit)
        millis = advice.stats.elapsed_millis
        if advice.stats.stop_reason is StopReason.TIME and clock.millis > _LONG_PAUSE * millis:
            # The time ran on during the pause. A count of about the same worth cannot.
            count = (limit.millis or 0) * _SIMULATIONS_PER_MILLISECOND
            advice = search(limit=Limit(simulations=min(count, limit.simulations or count)))
        if advice.stats.stop_reason is StopReason.INTERRUPTED:
            raise Interrupted
        _, assumed = view_of(position)
        self.warnings |= {text: None for text in advice.warnings if text not in assumed}
        return advice.recommendations


def _row_of(move: Move, ranking: Sequence[Recommendation]) -> Recommendation:
    return next(row for row in ranking if row.move == move)


def _scaled(limit: Limit, share: float) -> Limit:
    millis, simulations = limit.millis, limit.simulations
    return Limit(
        millis=millis and min(math.ceil(share * millis), MAX_MILLIS),
        simulations=simulations and min(math.ceil(share * simulations), MAX_SIMULATIONS),
    )


def _sentences(explanation: Explanation | None, lead: Shortfall | None) -> tuple[str, ...]:
    if explanation is None:
        return ()
    told = tuple(reason.sentence for reason in explanation.reasons)
    if lead is None:
        return told
    is_medals = lead.stake is Stake.MEDAL_POINTS
    amount = f"{lead.lost:.2f} medal points" if is_medals else f"{100 * lead.lost:.1f} points"
    return (f"The next best move, {explanation.rival}, gives up {amount}.", *told)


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
