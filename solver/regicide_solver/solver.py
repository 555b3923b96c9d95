"""The solver: a position goes in, and ranked moves come out."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from regicide_engine.checks import checked_number, checked_type
from regicide_engine.deal import MAX_SEED
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.entry import attack_to_pay
from regicide_engine.position import Position
from regicide_engine.resolve import resolve
from regicide_engine.view import View
from regicide_solver.advice import (
    DEFAULT_MILLIS,
    DEFAULT_TOP,
    Advice,
    Limit,
    Objective,
    Stats,
    StopReason,
)
from regicide_solver.caveats import caveats, why_no_move
from regicide_solver.objectives import check_objective, task_for
from regicide_solver.proofs import winning_lines
from regicide_solver.recommendations import recommendations
from regicide_solver.searcher import Searcher
from regicide_solver.tuning import Tuning
from regicide_solver.weightfile import SHIPPED, Weights, file_name, load_weights

_MAX_TOP = 2**32 - 1
_DRAWN_SEED_BITS = 32
"""Few enough to retype, and to survive a JSON number."""
_FIRST_REPORT_SECONDS = 0.03
_SIMULATIONS_BESIDE_A_WIN = 400
_WARM_UP_POSITIONS = (
    "hand=9C,9S,10S enemy=KH defeated=KC,KD phase=discard",
    "hand=8C,9C,9H enemy=JH jesters_left=0",
)
"""A late attack to pay, and plays that all leave one: together they run all the compiled code."""


@dataclass(frozen=True, slots=True)
class _Question:
    """A checked request."""

    view: View
    assumptions: tuple[str, ...]
    limit: Limit
    top: int
    objective: Objective
    seed: int
    should_stop: Callable[[], bool]


class Solver:
    """Advises on any number of positions. Threads may share it, and then search in parallel.

    `weights` is a folder of networks from `regicide train`, to use in place of the shipped ones.
    """

    def __init__(self, *, weights: Path | str | None = None) -> None:
        self._folder = SHIPPED if weights is None else Path(weights)
        self._weights: dict[int, Weights] = {}
        self._loading = threading.Lock()
        self._idle: list[Searcher] = []

    def warm_up(self) -> None:
        """Compiles and loads now what the first requests would otherwise wait for."""
        for players in range(1, MAX_PLAYERS + 1):
            self._weights_for(players)

    def recommend(
        self,
        position: Position,
        *,
        limit: Limit = Limit(),
        top: int = DEFAULT_TOP,
        objective: Objective = Objective.WIN,
        seed: int | None = None,
        should_stop: Callable[[], bool] | None = None,
    ) -> Advice:
        """The `top` best moves. Raises `InputError` for a position that no game can hold.

        A `seed` with a limit of simulations alone gives the same advice every time. `should_stop`
        is polled every few milliseconds, and ends the search early with the best advice so far.
        """
        question = _checked(position, limit, top, objective, seed, should_stop)
        (advice,) = self._answers(question, self._weights_for(question.view.players), math.inf)
        return advice

    def stream(
        self,
        position: Position,
        *,
        limit: Limit = Limit(),
        top: int = DEFAULT_TOP,
        objective: Objective = Objective.WIN,
        seed: int | None = None,
        should_stop: Callable[[], bool] | None = None,
    ) -> Generator[Advice, None, None]:
        """As `recommend`, with the advice so far on the way. Only the last is `final`.

        Bad input raises at once. The search runs only while the next advice is being asked for.
        """
        question = _checked(position, limit, top, objective, seed, should_stop)
        weights = self._weights_for(question.view.players)
        return self._answers(question, weights, _FIRST_REPORT_SECONDS)

    def _answers(
        self, question: _Question, weights: Weights, first_report: float
    ) -> Generator[Advice, None, None]:
        started, view, seed = time.perf_counter(), question.view, question.seed
        task = task_for(view, question.objective)
        if not task.moves:
            why = why_no_move(view, attack_to_pay(task.board))
            stats = _stats(None, started, StopReason.NO_LEGAL_MOVE, seed)
            yield Advice(recommendations=(), warnings=(*question.assumptions, why), stats=stats)
            return
        warnings = (*question.assumptions, *caveats(view, task.asked, task.objective))
        wins = winning_lines(task)
        unproved = [move for move in task.moves if move not in wins]
        limit = _beside_a_win(question, len(wins), len(unproved)) if wins else question.limit
        with self._searcher() as searcher:
            moves, medals = unproved or task.moves, task.objective is Objective.BEST_MEDAL
            searcher.begin(weights.network, task.seat_view, moves, for_medals=medals, seed=seed)
            for reason in searcher.run(limit, started, first_report, question.should_stop):
                best = recommendations(
                    searcher, wins, view, task, weights.calibration, question.top
                )
                decided = wins and reason is StopReason.SIMULATIONS
                stats = _stats(searcher, started, StopReason.DECIDED if decided else reason, seed)
                yield Advice(recommendations=best, warnings=warnings, stats=stats)

    def _weights_for(self, players: int) -> Weights:
        """Loads on first use, and runs the kernel once, so that no search's time goes on either."""
        if players not in self._weights:
            with self._loading:
                if players not in self._weights:
                    weights = load_weights(self._folder / file_name(players))
                    if not self._weights:
                        self._run_kernel_once(weights)
                    self._weights[players] = weights
        return self._weights[players]

    def _run_kernel_once(self, weights: Weights) -> None:
        for line in _WARM_UP_POSITIONS:
            question = _checked(
                Position.parse(line), Limit(simulations=1), DEFAULT_TOP, Objective.WIN, 0, None
            )
            list(self._answers(question, weights, math.inf))

    @contextmanager
    def _searcher(self) -> Iterator[Searcher]:
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = Searcher(Tuning())
        try:
            yield searcher
        finally:
            self._idle.append(searcher)


def _checked(
    position: Position,
    limit: Limit,
    top: int,
    objective: Objective,
    seed: int | None,
    should_stop: Callable[[], bool] | None,
) -> _Question:
    top = checked_number(top, "top", 1, _MAX_TOP)
    if checked_type(limit, "limit", Limit) == Limit():
        limit = Limit(millis=DEFAULT_MILLIS)
    seed = secrets.randbits(_DRAWN_SEED_BITS) if seed is None else seed
    seed = checked_number(seed, "seed", 0, MAX_SEED)
    view, assumptions = resolve(position)
    check_objective(objective, view.players)
    return _Question(view, assumptions, limit, top, objective, seed, should_stop or (lambda: False))


def _beside_a_win(question: _Question, wins: int, unproved: int) -> Limit:
    """A proved win settles the best move, so search only enough to value the others listed."""
    most = _SIMULATIONS_BESIDE_A_WIN if unproved and wins < question.top else 0
    asked = question.limit.simulations
    return replace(question.limit, simulations=most if asked is None else min(asked, most))


def _stats(searcher: Searcher | None, started: float, reason: StopReason, seed: int) -> Stats:
    return Stats(
        simulations=searcher.simulations if searcher else 0,
        evaluations=searcher.evaluations if searcher else 0,
        elapsed_millis=1000 * (time.perf_counter() - started),
        stop_reason=reason,
        seed=seed,
    )
