"""The steps from a checked question to its advice."""

import math
import os
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Generic, TypeVar

from regicide_engine.deal import MAX_SEED
from regicide_engine.kernel.entry import attack_to_pay
from regicide_solver.advice import Advice, Limit, Recommendation, Stats, StopReason
from regicide_solver.network.files import Weights
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.caveats import caveats, why_no_move
from regicide_solver.search.chances import Forecast
from regicide_solver.search.endgames import Proof, Prover, budget_share
from regicide_solver.search.objectives import NEXT_BEST, Task, task_for
from regicide_solver.search.ranking import RankedMove, Ranking
from regicide_solver.search.recommendations import recommendations, without_chance
from regicide_solver.search.request import Question
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.threads import run_team
from regicide_solver.search.tuning import Tuning

_SIMULATIONS_BESIDE_A_PROOF = 400
_IDLE_PER_CORE, _CORES = 4, os.cpu_count() or 1
"""A burst of streams or threads may need more, but does not keep their memory."""
_SEED_STRIDE = 0xD1B54A32D192ED03
"""Between the seeds of a request's threads. Any large odd number but SplitMix64's own would do."""

Tool = TypeVar("Tool")


class _Shelf(Generic[Tool]):
    """Idle tools, which are large enough to be worth keeping between requests."""

    def __init__(self, make: Callable[[], Tool]) -> None:
        self._make = make
        self._idle: list[Tool] = []

    def borrow(self, loans: ExitStack) -> Tool:
        try:
            tool = self._idle.pop()
        except IndexError:
            tool = self._make()
        loans.callback(self._put_back, tool)
        return tool

    def _put_back(self, tool: Tool) -> None:
        if len(self._idle) < _IDLE_PER_CORE * _CORES:
            self._idle.append(tool)


class Workshop:
    """The scratch memory that all of a solver's requests share."""

    def __init__(self, tuning: Tuning = Tuning()) -> None:
        self.searchers = _Shelf(lambda: Searcher(tuning))
        self.provers = _Shelf(Prover)


def answers(
    question: Question, weights: Weights, workshop: Workshop, first_report: float
) -> Generator[Advice, None, None]:
    """The advice so far from `first_report` seconds on, and then the final advice."""
    started, view = time.perf_counter(), question.view
    # Step 1. List the moves that serve the objective.
    task = task_for(view, question.objective)
    if not task.moves:
        why = why_no_move(view, attack_to_pay(task.board))
        stats = _stats((), started, StopReason.NO_LEGAL_MOVE, question.seed)
        yield Advice(recommendations=(), warnings=(*question.assumptions, why), stats=stats)
        return
    warnings = (*question.assumptions, *caveats(view, task.asked, task.objective))
    moves, limit = _moves_to_rank(question, task), question.limit
    forfeit = _forfeiting_flip(question, task, len(moves), weights, workshop)
    with ExitStack() as loans:
        team = [workshop.searchers.borrow(loans) for _ in range(question.threads)]
        _begin(team, question, task, weights, moves)
        # Step 2. Near the end, prove what can be proved, and search only the rest.
        proofs, proved = _prove(question, task, team[0], workshop)
        if proved:
            _begin(team, question, task, weights, [m for m in moves if not proofs[m].is_exact])
        if is_decided := _is_decided(proofs, is_last_enemy=not view.castle):
            limit = _beside_a_proof(question, proofs)
        # Step 3. Search, and describe the best moves.
        for reason in run_team(team, question, limit, started, first_report):
            forecast = Forecast(view, task, weights.calibration, sum(s.simulations for s in team))
            best = recommendations(question, forecast, Ranking(team), proved, proofs, team[0])
            if is_decided and reason is StopReason.SIMULATIONS:
                reason = StopReason.DECIDED
            stats = _stats(team, started, reason, question.seed)
            yield Advice(recommendations=best + forfeit, warnings=warnings, stats=stats)


def _moves_to_rank(question: Question, task: Task) -> list[int]:
    """The named ones come first."""
    named = [move for move in question.named if move != FLIP or FLIP in task.moves]
    if question.only_named and named:
        return named
    return list(dict.fromkeys(named + task.moves))


def _forfeiting_flip(
    question: Question, task: Task, other_moves: int, weights: Weights, workshop: Workshop
) -> tuple[Recommendation, ...]:
    """A flip that would forfeit the medal is not searched, but it is legal, so it may be listed."""
    is_listed = FLIP in question.named or (question.top > other_moves and not question.only_named)
    if not is_listed or FLIP in task.moves or not question.view.jesters_left:
        return ()
    flip_only = replace(
        question,
        objective=NEXT_BEST[task.objective],
        limit=Limit(simulations=0),
        named=(FLIP,),
        only_named=True,
        threads=1,
    )
    (advice,) = answers(flip_only, weights, workshop, math.inf)
    return tuple(map(without_chance, advice.recommendations))


def _begin(
    team: Sequence[Searcher], question: Question, task: Task, weights: Weights, moves: list[int]
) -> None:
    named = sum(move in question.named for move in moves) if question.named else 0
    for place, searcher in enumerate(team):
        seed = (question.seed + place * _SEED_STRIDE) & MAX_SEED
        searcher.begin(weights.network, task, moves, named=named, seed=seed)


def _prove(
    question: Question, task: Task, searcher: Searcher, workshop: Workshop
) -> tuple[dict[int, Proof], list[RankedMove]]:
    """Bounds for every move, or for none; and the moves to leave out of the search.

    If all are exact, none is left out: should all be lost, the search finds the most enemies.
    """
    share, limit = budget_share(question.view), question.limit
    if not share or 0 in (limit.millis, limit.simulations):
        return {}, []
    ranking = Ranking([searcher])
    with ExitStack() as loans:
        proofs = workshop.provers.borrow(loans).prove(
            task,
            [ranking.moves[place] for place in ranking.order],
            limit=limit,
            share=share,
            enough=math.inf if question.named else question.top,
            should_stop=question.should_stop,
        )
    exact = [place for place in ranking.order if proofs[ranking.moves[place]].is_exact]
    return proofs, list(map(ranking.at, exact)) if len(exact) < len(proofs) else []


def _is_decided(proofs: Mapping[int, Proof], *, is_last_enemy: bool) -> bool:
    """Some move has a known chance that no other can beat, and nothing else is left to play for."""
    best = max((proof.low for proof in proofs.values() if proof.is_exact), default=None)
    if best is None or (best == 0 and not is_last_enemy):
        return False
    return all(proof.is_exact or proof.high <= best for proof in proofs.values())


def _beside_a_proof(question: Question, proofs: Mapping[int, Proof]) -> Limit:
    """The best move is settled, so search only enough to value the others that may be listed."""
    bar = max((proof.high for proof in proofs.values() if not proof.is_exact), default=None)
    most = 0
    if bar is not None:
        above = sum(proof.is_exact and proof.low >= bar for proof in proofs.values())
        most = _SIMULATIONS_BESIDE_A_PROOF if above < question.top or question.named else 0
    asked = question.limit.simulations
    return replace(question.limit, simulations=most if asked is None else min(asked, most))


def _stats(team: Sequence[Searcher], started: float, reason: StopReason, seed: int) -> Stats:
    return Stats(
        simulations=sum(searcher.simulations for searcher in team),
        evaluations=sum(searcher.evaluations for searcher in team),
        elapsed_millis=1000 * (time.perf_counter() - started),
        stop_reason=reason,
        seed=seed,
    )
