"""The solver: a position goes in, and ranked moves come out."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from regicide_engine.bridge import effects_of, record_of
from regicide_engine.cards import Card, cards_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.deal import MAX_SEED
from regicide_engine.kernel.constants import ALL_CARDS, MAX_PLAYERS
from regicide_engine.kernel.entry import attack_to_pay
from regicide_engine.move import Effects, unpack_move
from regicide_engine.position import Position
from regicide_engine.resolve import resolve
from regicide_engine.view import View
from regicide_solver.advice import (
    DEFAULT_MILLIS,
    DEFAULT_TOP,
    Advice,
    Limit,
    Objective,
    Recommendation,
    Stats,
    StopReason,
)
from regicide_solver.calibration import Calibration
from regicide_solver.candidates import FLIP, discard_moves
from regicide_solver.caveats import caveats, why_no_move
from regicide_solver.objectives import Task, task_for
from regicide_solver.searcher import RankedMove, Searcher
from regicide_solver.tuning import Tuning
from regicide_solver.weightfile import SHIPPED, Weights, file_name, load_weights

_MAX_TOP = 2**32 - 1
_DRAWN_SEED_BITS = 32
"""Few enough to retype, and to survive a JSON number."""
_WARM_UP_POSITION = "hand=9C,9S,10S enemy=JH"
"""Every play leaves an attack to pay, so advising on it runs all of the compiled code."""


class Solver:
    """Advises on any number of positions. Threads may share it, and then search in parallel.

    `weights` is a folder of networks from `regicide train`, to use in place of the shipped ones.
    """

    def __init__(self, *, weights: Path | str | None = None) -> None:
        self._folder = SHIPPED if weights is None else Path(weights)
        self._weights: dict[int, Weights] = {}
        self._loading = threading.Lock()
        self._idle: list[Searcher] = []
        self._tuning = Tuning()

    def warm_up(self) -> None:
        """Compiles and loads now what `recommend` would otherwise wait for on first use."""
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
        top = checked_number(top, "top", 1, _MAX_TOP)
        checked_type(objective, "objective", Objective)
        if checked_type(limit, "limit", Limit) == Limit():
            limit = Limit(millis=DEFAULT_MILLIS)
        seed = secrets.randbits(_DRAWN_SEED_BITS) if seed is None else seed
        seed = checked_number(seed, "seed", 0, MAX_SEED)
        view, assumptions = resolve(position)
        weights = self._weights_for(view.players)
        advice = self._advise(view, weights, limit, top, objective, seed, should_stop or _never)
        return replace(advice, warnings=assumptions + advice.warnings)

    def _advise(
        self,
        view: View,
        weights: Weights,
        limit: Limit,
        top: int,
        objective: Objective,
        seed: int,
        should_stop: Callable[[], bool],
    ) -> Advice:
        started = time.perf_counter()
        task = task_for(view, objective)
        if not task.moves:
            why = why_no_move(view, attack_to_pay(task.seat_view.board))
            stats = _stats(None, started, StopReason.NO_LEGAL_MOVE, seed)
            return Advice(recommendations=(), warnings=(why,), stats=stats)
        with self._searcher() as searcher:
            for_medals = objective is Objective.BEST_MEDAL
            searcher.begin(
                weights.network, task.seat_view, task.moves, for_medals=for_medals, seed=seed
            )
            reason = searcher.run(limit, started, should_stop)
            ranking = _with_forbidden_flip(searcher.ranking(top), view, task)[:top]
            chances = _chances(ranking, view, weights.calibration, objective, task)
            return Advice(
                recommendations=_describe(ranking, chances, view, searcher),
                warnings=tuple(caveats(view, objective, task.objective)),
                stats=_stats(searcher, started, reason, seed),
            )

    def _weights_for(self, players: int) -> Weights:
        """Loads on first use, and runs the kernel once, so that no search's time goes on either."""
        if players not in self._weights:
            with self._loading:
                weights = load_weights(self._folder / file_name(players))
                if not self._weights:
                    view, _ = resolve(Position.parse(_WARM_UP_POSITION))
                    view = replace(view, jesters_left=0)
                    attack_to_pay(record_of(view).board)
                    self._advise(view, weights, Limit(simulations=1), 1, Objective.WIN, 0, _never)
                self._weights[players] = weights
        return self._weights[players]

    @contextmanager
    def _searcher(self) -> Iterator[Searcher]:
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = Searcher(self._tuning)
        try:
            yield searcher
        finally:
            self._idle.append(searcher)


def _never() -> bool:
    return False


def _with_forbidden_flip(ranking: list[RankedMove], view: View, task: Task) -> list[RankedMove]:
    """A flip that would forfeit the medal is not searched, but it is legal, so it is listed."""
    if view.jesters_left and FLIP not in task.moves:
        return [*ranking, RankedMove(move=FLIP, estimate=0.0, visits=0, certain=True)]
    return ranking


def _chances(
    ranking: list[RankedMove], view: View, calibration: Calibration, asked: Objective, task: Task
) -> list[float]:
    """Calibrated, and never above that of a better move, unless medals decide the order."""
    if task.objective is not asked:
        return [0.0] * len(ranking)
    enemies_left = view.castle.bit_count() + 1
    chances, ceiling = [], 1.0
    for ranked in ranking:
        if ranked.certain:
            chances.append(ranked.estimate)
            continue
        chances.append(min(calibration.chance(ranked.estimate, enemies_left), ceiling))
        if asked is not Objective.BEST_MEDAL:
            ceiling = chances[-1]
    return chances


def _describe(
    ranking: list[RankedMove], chances: list[float], view: View, searcher: Searcher
) -> tuple[Recommendation, ...]:
    board, hand = record_of(view).board, view.hands[0]
    effects = [effects_of(board, hand, ranked.move) for ranked in ranking]
    return tuple(
        Recommendation(
            move=unpack_move(ranked.move),
            win_probability=chance,
            visits=ranked.visits,
            effects=facts,
            planned_discard=_planned_discard(hand, ranked.move, facts, searcher),
        )
        for ranked, chance, facts in zip(ranking, chances, effects, strict=True)
    )


def _planned_discard(hand: int, move: int, effects: Effects, searcher: Searcher) -> tuple[Card, ...]:
    if move == FLIP or effects.own_cards_drawn:
        return ()
    discards = discard_moves(hand & ~move, effects.attack_to_pay)
    return cards_of(searcher.best_discard(move, discards) & ALL_CARDS) if discards else ()


def _stats(searcher: Searcher | None, started: float, reason: StopReason, seed: int) -> Stats:
    return Stats(
        simulations=searcher.simulations if searcher else 0,
        evaluations=searcher.evaluations if searcher else 0,
        elapsed_millis=1000 * (time.perf_counter() - started),
        stop_reason=reason,
        seed=seed,
    )
