"""Judges one position at a time, and searches longer where the verdict is open."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

from regicide_engine import Move, Position
from regicide_engine.deal import MAX_SEED
from regicide_engine.position.view import view_of
from regicide_engine.record.moment import Moment, Step
from regicide_solver.advice import (
    MAX_MILLIS,
    MAX_SIMULATIONS,
    Limit,
    Objective,
    Recommendation,
    StopReason,
    with_chance,
)
from regicide_solver.explanation import Explanation
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.reasons.explain import explain, gap_between
from regicide_solver.review import grading
from regicide_solver.review.findings import Decision, Grade, Stake
from regicide_solver.review.grading import Shortfall
from regicide_solver.review.level import usual_loss
from regicide_solver.search.objectives import Task, caveats, task_for
from regicide_solver.search.options import Options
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
_OPENING_SIMULATIONS = 400
_FAR_MORE = 2
_AS_GOOD = 0.15
"""In log-odds. A move so near to a hint's first may be the first of another hint."""

_Search = Callable[..., tuple[Recommendation, ...]]
"""Of one position, given a share of the limit and further options."""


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

    def decision(
        self, step: Step, turn: int, sequel: Decision | None, names: Sequence[str]
    ) -> Decision:
        """Compares the move with the best one. `sequel` is the next decision, if no card turns."""
        position, move = step.before.position(), step.turn.move
        task = self._task(position)
        search = partial(self._ranking, position, turn, objective=task.objective)
        ranking = (
            search(_LOOKS[0], moves=(move,))
            if step.turn.hinted
            else self._settled_ranking(search, task, move, sequel)
        )
        best, played = ranking[0], _row_of(move, ranking)
        if self.levels.own is not None and self._is_error(task, best, played):
            best, played = self._against_the_hint(search, best, played)
        shortfall, grade, rival = self._shortfall(task, best, played), Grade.BEST, played
        lead = None
        if played is not best:
            grade = grading.grade_of_loss(shortfall)
        elif best is ranking[0] and ranking[1:] and not ranking[1].effects.loses_game:
            rival, lead = ranking[1], self._shortfall(task, best, ranking[1])
            grade = grading.grade_of_best(position, move, lead)
        explanation = None
        if grade not in (Grade.BEST, Grade.GOOD):
            explanation = explain(position, best, rival).naming(names)
        medal_points = grading.medal_points_lost(best, played)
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
            reasons=_sentences(explanation, lead),
            decisions_left=0,
            stake=shortfall.stake,
            stake_lost=shortfall.lost,
            medal_points_lost=medal_points if best.medals else None,
            usual_loss=self._usual_loss(task, best),
            explanation=explanation,
            hinted=step.turn.hinted,
        )

    def chance(self, moment: Moment, turn: int) -> float:
        """On the owner's turn, before the move."""
        task = self._task(position := moment.position())
        (best,) = self._ranking(position, turn, 1, objective=task.objective, top=1)
        if task.objective is not task.asked:
            return 0.0
        return best.win_probability - self._usual_loss(task, best)

    def opening_chance(self, moment: Moment) -> float:
        """The same for every game from this opening, whatever its first move or the seed."""
        count = self.limit.simulations
        count = _OPENING_SIMULATIONS if count is None else min(count, _OPENING_SIMULATIONS)
        return replace(self, limit=Limit(simulations=count), seed=0).chance(moment, 0)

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
        """In the objective, unless a medal that counts suffers far more."""
        counts = self.count_medals and best.medals and task.asked is Objective.WIN
        medals = grading.in_medals(best, other) if counts or task.for_medals else ()
        medal = max(medals, key=lambda each: (each.gravity, each.lost), default=None)
        if medal and task.for_medals:
            return medal
        chance = grading.in_chance(task.objective, best, other)
        return medal if medal and medal.gravity > _FAR_MORE * chance.gravity else chance

    def _is_error(self, task: Task, best: Recommendation, played: Recommendation) -> bool:
        return grading.grade_of_loss(self._shortfall(task, best, played)) is not Grade.GOOD

    def _usual_loss(self, task: Task, best: Recommendation) -> float:
        """Below 0 if such players would do better than `best`, which may be a hint's move."""
        if self.levels.own is None or task.objective is not task.asked or not best.win_probability:
            return 0.0
        network = weights_for(self.solver, task.board.players, self.levels).network
        chance = best.win_probability
        return min(max(usual_loss(task, network, best.move), chance - 1), chance)

    def _settled_ranking(
        self, search: _Search, task: Task, move: Move, sequel: Decision | None
    ) -> Sequence[Recommendation]:
        """Searches longer if the verdict is open, or if the sequel disputes the move's chance.

        If it still does in the end it is believed, since its search was of this move alone.
        """
        later = None
        if sequel and not task.for_medals and task.objective is task.asked:
            later = sequel.best.win_probability - sequel.usual_loss
            later = later if sequel.stake is Stake[task.objective.name] else None
        for share in _LOOKS:
            ranking = search(share, top=2, include=(move,))
            best, played = ranking[0], _row_of(move, ranking)
            rival = ranking[1] if played is best else played
            is_disputed = later is not None and abs(later - played.win_probability) > _DRIFT
            shortfall = self._shortfall(task, best, rival)
            if not is_disputed and not grading.is_open(shortfall, played, best):
                break
        if later is None or not is_disputed:
            return ranking
        believed = replace(with_chance(played, later, task.objective), tied=False)
        rows = [believed if row is played else row for row in ranking]
        return sorted(rows, key=lambda row: -row.win_probability)

    def _against_the_hint(
        self, search: _Search, best: Recommendation, played: Recommendation
    ) -> tuple[Recommendation, Recommendation]:
        """What suits a level may not be what a hint advises, and a review must not fault a hint.

        So the best move becomes the hint's, or the move played if a hint might have given it.
        """
        hint = partial(search, 1, top=1, include=(played.move, best.move))
        hints = (
            hint(levels=levels)
            for levels in dict.fromkeys((Levels(partners=self.levels.partners), ADVISED))
        )
        first, *_ = rows = next(hints)
        for each in chain([rows], hints):
            own = _row_of(played.move, each)
            if own.tied or gap_between(each[0], own) < _AS_GOOD:
                return played, played
        if first.move == best.move or _row_of(best.move, rows).tied:
            return best, played
        rows = search(_LOOKS[0], moves=(first.move, played.move))
        return rows[0], _row_of(played.move, rows)

    def _ranking(
        self, position: Position, turn: int, share: float, **options: Any
    ) -> tuple[Recommendation, ...]:
        """With that share of the limit."""
        clock = _PauseClock(self.should_stop)
        if self.should_stop():
            raise Interrupted
        usual = Options(
            levels=self.levels,
            seed=(self.seed + turn) & MAX_SEED,
            is_complete=True,
            should_stop=clock.should_stop,
        )
        search = partial(self.solver.recommend, position, usual, **options)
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
    return (f"It is {100 * lead.lost:.0f} points ahead of any other move.", *told)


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
