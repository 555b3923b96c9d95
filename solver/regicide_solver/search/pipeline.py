"""The steps from a checked request to its advice."""

import math
import os
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Generic, TypeVar

from regicide_engine.deal import MAX_SEED
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.move import unpack_move
from regicide_solver.advice import Advice, Limit, Recommendation, Stats, StopReason
from regicide_solver.levels import ADVISED
from regicide_solver.network.files import Weights
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.caveats import caveats, why_no_move
from regicide_solver.search.chances import Forecast
from regicide_solver.search.endgames import Proof, Prover, budget_share
from regicide_solver.search.objectives import NEXT_BEST, Task, task_for
from regicide_solver.search.options import Options
from regicide_solver.search.ranking import RankedMove, Ranking
from regicide_solver.search.recommendations import recommendations, without_chance
from regicide_solver.search.request import Request
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.threads import run_threads
from regicide_solver.search.tuning import Tuning

_SIMULATIONS_BESIDE_A_PROOF = 400
_HURRY_MILLIS = 50
"""A shorter search would miss the time that CP-SAT takes."""
_IDLE_PER_CORE, _CORES = 4, os.cpu_count() or 1
"""A burst of streams or threads may need more, but does not keep their memory."""
_SEED_STRIDE = 0xD1B54A32D192ED03
"""Between the seeds of a request's threads. Any large odd number but SplitMix64's own would do."""

Item = TypeVar("Item")


class _Pool(Generic[Item]):
    """Idle searchers or provers, which are large enough to be worth keeping between requests."""

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make = make
        self._idle: list[Item] = []

    def borrow(self, loans: ExitStack) -> Item:
        try:
            item = self._idle.pop()
        except IndexError:
            item = self._make()
        loans.callback(self._put_back, item)
        return item

    def _put_back(self, item: Item) -> None:
        if len(self._idle) < _IDLE_PER_CORE * _CORES:
            self._idle.append(item)


class Pools:
    """The scratch memory that all of a solver's requests share."""

    def __init__(self, tuning: Tuning = Tuning()) -> None:
        self.searchers = _Pool(lambda: Searcher(tuning))
        self.provers = _Pool(Prover)


def answers(
    request: Request, weights: Weights, pools: Pools, first_report: float
) -> Generator[Advice, None, None]:
    """The advice so far from `first_report` seconds on, and then the final advice."""
    started, view = time.perf_counter(), request.view
    # Step 1. List the moves that serve the objective.
    cp_sat = request.cp_sat and not 0 < (request.limit.millis or 0) < _HURRY_MILLIS
    task = task_for(view, request.options.objective, request.levels, cp_sat=cp_sat)
    if not task.moves:
        why = why_no_move(view, left_to_pay(task.board, 0))
        stats = _stats((), started, StopReason.NO_LEGAL_MOVE, request.seed)
        yield Advice(recommendations=(), warnings=(*request.assumptions, why), stats=stats)
        return
    warnings = (*request.assumptions, *caveats(view, task.asked, task.objective))
    moves, limit = _moves_to_rank(request, task), request.limit
    forfeit = _forfeiting_flip(request, task, len(moves), weights, pools)
    with ExitStack() as loans:
        searchers = [pools.searchers.borrow(loans) for _ in range(request.options.threads)]
        _begin(searchers, request, task, weights, moves)
        # Step 2. Near the end, prove what can be proved, and search only the rest.
        proofs, proved = _prove(request, task, searchers[0], pools)
        if proved:
            unproved = [move for move in moves if not proofs[move].is_settled]
            _begin(searchers, request, task, weights, unproved)
        if is_decided := _is_decided(proofs, task, is_last_enemy=not view.castle):
            limit = _beside_a_proof(request, proofs)
        # Step 3. Search, and describe the best moves.
        for reason in run_threads(searchers, request, limit, started, first_report):
            simulations = sum(searcher.simulations for searcher in searchers)
            forecast = Forecast(view, task, weights.calibration, simulations)
            ranking = Ranking(searchers, is_thrifty=task.is_thrifty)
            best = recommendations(request, forecast, ranking, proved, proofs, searchers[0])
            if is_decided and reason is StopReason.SIMULATIONS:
                reason = StopReason.DECIDED
            stats = _stats(searchers, started, reason, request.seed)
            yield Advice(recommendations=best + forfeit, warnings=warnings, stats=stats)


def _moves_to_rank(request: Request, task: Task) -> list[int]:
    """The named ones come first."""
    if not request.named:
        return task.moves
    named = [move for move in request.named if move != FLIP or FLIP in task.moves]
    if request.options.moves and named:
        return named
    return list(dict.fromkeys(named + task.moves))


def _forfeiting_flip(
    request: Request, task: Task, other_moves: int, weights: Weights, pools: Pools
) -> tuple[Recommendation, ...]:
    """A flip that would forfeit the medal is not searched, but it is legal, so it may be listed."""
    is_listed = FLIP in request.named or (
        request.options.top > other_moves and not request.options.moves
    )
    if not is_listed or FLIP in task.moves or not request.view.jesters_left:
        return ()
    options = Options(objective=NEXT_BEST[task.objective], moves=(unpack_move(FLIP),))
    flip_only = replace(request, options=options, limit=Limit(simulations=0), named=(FLIP,))
    (advice,) = answers(flip_only, weights, pools, math.inf)
    return tuple(map(without_chance, advice.recommendations))


def _begin(
    searchers: Sequence[Searcher], request: Request, task: Task, weights: Weights, moves: list[int]
) -> None:
    named = sum(move in request.named for move in moves) if request.named else 0
    for place, searcher in enumerate(searchers):
        seed = (request.seed + place * _SEED_STRIDE) & MAX_SEED
        searcher.begin(weights.network, task, moves, named=named, seed=seed)


def _prove(
    request: Request, task: Task, searcher: Searcher, pools: Pools
) -> tuple[dict[int, Proof], list[RankedMove]]:
    """Bounds for every move, or for none; and the moves to leave out of the search.

    If all are exact, none is left out: should all be lost, the search finds the most enemies.
    A proof counts on best play, so there is none with levels.
    """
    share, limit = budget_share(request.view), request.limit
    if not share or 0 in (limit.millis, limit.simulations) or task.levels != ADVISED:
        return {}, []
    ranking = Ranking([searcher])
    with ExitStack() as loans:
        proofs = pools.provers.borrow(loans).prove(
            task,
            [ranking.moves[place] for place in ranking.order],
            limit=limit,
            share=share,
            enough=math.inf if request.named else request.options.top,
            should_stop=request.options.is_interrupted,
        )
    exact = [place for place in ranking.order if proofs[ranking.moves[place]].is_settled]
    return proofs, list(map(ranking.at, exact)) if len(exact) < len(proofs) else []


def _is_decided(proofs: Mapping[int, Proof], task: Task, *, is_last_enemy: bool) -> bool:
    """Some move has a known chance that no other can beat, and nothing else is left to play for."""
    best = max((proof.low for proof in proofs.values() if proof.is_exact), default=None)
    if best is None or (best == 0 and not is_last_enemy):
        return False
    jesters = task.seat_view.board.jesters_left * task.is_thrifty
    keeps_all = not jesters or any(
        proof.is_exact and proof.low == best and not proof.may_keep_more(jesters)
        for proof in proofs.values()
    )
    return all(
        proof.is_settled or proof.high < best or (proof.high == best and keeps_all)
        for proof in proofs.values()
    )


def _beside_a_proof(request: Request, proofs: Mapping[int, Proof]) -> Limit:
    """The best move is settled, so search only enough to value the others that may be listed."""
    bar = max((proof.high for proof in proofs.values() if not proof.is_settled), default=None)
    most = 0
    if bar is not None:
        above = sum(proof.is_settled and proof.low >= bar for proof in proofs.values())
        most = _SIMULATIONS_BESIDE_A_PROOF if above < request.options.top or request.named else 0
    asked = request.limit.simulations
    return replace(request.limit, simulations=most if asked is None else min(asked, most))


def _stats(searchers: Sequence[Searcher], started: float, reason: StopReason, seed: int) -> Stats:
    return Stats(
        simulations=sum(searcher.simulations for searcher in searchers),
        evaluations=sum(searcher.evaluations for searcher in searchers),
        elapsed_millis=1000 * (time.perf_counter() - started),
        stop_reason=reason,
        seed=seed,
    )
