"""The steps from a checked request to its advice."""

import math
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace

from regicide_engine.deal import MAX_SEED
from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.entry import left_to_pay
from regicide_engine.position.packing import spare_payments
from regicide_engine.position.view import View
from regicide_solver.advice import Advice, Limit, Objective, Recommendation, Stats, StopReason
from regicide_solver.kernel.endgame.expectimax import TOLERANCE
from regicide_solver.levels import ADVISED
from regicide_solver.network.files import Weights
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.chances import Forecast
from regicide_solver.search.endgames import Proof, budget_share
from regicide_solver.search.objectives import NEXT_BEST, Task, caveats, task_for
from regicide_solver.search.options import Options
from regicide_solver.search.pools import Pools
from regicide_solver.search.ranking import RankedMove, Ranking
from regicide_solver.search.recommendations import recommendations, without_chance
from regicide_solver.search.request import Request
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.taste import Taste
from regicide_solver.search.threads import run_threads
from regicide_solver.search.usual import UsualChoices

_SIMULATIONS_BESIDE_A_PROOF = 400
_HURRY_MILLIS = 50
"""A shorter search would miss the time that CP-SAT takes."""
LONG_SHOT = 0.005
"""With less chance of the medal that was asked for, the advice plays for the best one left."""
_MOST_SPARE_PAYMENTS = 3
_SEED_STRIDE = 0xD1B54A32D192ED03
"""Between the seeds of a request's threads. Any large odd number but SplitMix64's own would do."""


def answers(
    request: Request, weights: Weights, pools: Pools, first_report: float
) -> Generator[Advice, None, None]:
    """The advice so far from `first_report` seconds on, and then the final advice."""
    started, view, limit = time.perf_counter(), request.view, request.limit
    # Step 1. List the moves that serve the objective.
    cp_sat = request.cp_sat and not 0 < (limit.millis or 0) < _HURRY_MILLIS
    task = task_for(view, request.options.objective, request.levels, cp_sat=cp_sat)
    if not task.moves:
        why = _why_no_move(view, left_to_pay(task.board, 0))
        stats = _stats((), started, StopReason.NO_LEGAL_MOVE, request.seed)
        yield Advice(recommendations=(), warnings=(*request.warnings, why), stats=stats)
        return
    with ExitStack() as loans:
        searchers = [pools.searchers.borrow(loans) for _ in range(request.options.threads)]
        moves = _moves_to_rank(request, task, weights, searchers[0])
        _begin(searchers, request, task, weights, moves)
        if _is_long_shot(task, searchers[0]):
            task = replace(task_for(view, Objective.BEST_MEDAL), asked=task.asked)
            moves = _moves_to_rank(request, task, weights, searchers[0])
            _begin(searchers, request, task, weights, moves)
        warnings = (*request.warnings, *caveats(task.asked, task.objective))
        forfeit = _forfeiting_flip(request, task, len(moves), weights, pools)
        # Step 2. Near the end, prove what can be proved, and search only the rest.
        proofs = _prove(request, task, searchers[0], pools)
        if len(proofs) > len(moves):
            moves += [move for move in proofs if move not in moves]
            _begin(searchers, request, task, weights, moves)
        if proved := _left_out(proofs, searchers[0]):
            unproved = [move for move in moves if not proofs[move].is_settled]
            _begin(searchers, request, task, weights, unproved)
        if is_decided := _is_decided(proofs, task, is_last_enemy=not view.castle):
            limit = _beside_a_proof(request, proofs)
        # Step 3. Search, and describe the best moves.
        people = request.level_weights
        taste = Taste(request.position, task, weights, people, pools) if people else None
        usual = UsualChoices(request, taste) if taste and request.top and not is_decided else None
        for reason in run_threads(searchers, request, limit, started, first_report):
            simulations = sum(searcher.simulations for searcher in searchers)
            forecast = Forecast(view, task, weights.calibration, simulations, request.share)
            ranking = Ranking(
                searchers,
                is_thrifty=task.is_thrifty,
                planned=request.planned,
                usual=usual.move if usual else None,
                taste=taste,
                only_if_first=() if proofs else {*moves} - {*task.moves, *request.named},
            )
            if usual and (then := usual.after(ranking.first)):
                ranking.go_on_with(then)
            best = recommendations(request, forecast, ranking, proved, proofs, searchers[0])
            if is_decided and reason is StopReason.SIMULATIONS:
                reason = StopReason.DECIDED
            stats = _stats(searchers, started, reason, request.seed)
            yield Advice(recommendations=best + forfeit, warnings=warnings, stats=stats)


def _why_no_move(view: View, attack: int) -> str:
    """For a view with no legal move."""
    if not view.paying:
        return "No legal move: the hand is empty and yielding is not allowed, so the game is lost."
    if attack == 0:
        return "No move to make: the attack is 0, so nothing is discarded and the turn passes."
    return f"No legal move: the hand cannot pay the attack of {attack}, so the game is lost."


def _moves_to_rank(request: Request, task: Task, weights: Weights, searcher: Searcher) -> list[int]:
    """The named ones come first."""
    named = [move for move in request.named if move != FLIP or FLIP in task.moves]
    if named and not request.top:
        return named
    is_searched = 0 not in (request.limit.millis, request.limit.simulations)
    is_open = is_searched and not budget_share(request.view)  # Or else the proofs add their own.
    spare = searcher.spare_payments(weights.network, task) if is_open else []
    return list(dict.fromkeys(named + task.moves + spare))


def _is_long_shot(task: Task, searcher: Searcher) -> bool:
    """By the network. Players of a low level often have so small a chance, and play on for it."""
    if not task.jesters_held_back or task.levels != ADVISED:
        return False
    return all(row.prior[0] < LONG_SHOT for row in searcher.standings())


def _forfeiting_flip(
    request: Request, task: Task, other_moves: int, weights: Weights, pools: Pools
) -> tuple[Recommendation, ...]:
    """A flip that would forfeit the medal is not searched, but it is legal, so it may be listed."""
    is_listed = FLIP in request.named or request.top > other_moves
    if not is_listed or FLIP in task.moves or not request.view.jesters_left:
        return ()
    options = Options(objective=NEXT_BEST[task.objective])
    flip_only = replace(request, options=options, limit=Limit(simulations=0), named=(FLIP,), top=0)
    (advice,) = answers(flip_only, weights, pools, math.inf)
    return tuple(map(without_chance, advice.recommendations))


def _begin(
    searchers: Sequence[Searcher], request: Request, task: Task, weights: Weights, moves: list[int]
) -> None:
    named = sum(move in request.named for move in moves) if request.named else 0
    for place, searcher in enumerate(searchers):
        seed = (request.seed + place * _SEED_STRIDE) & MAX_SEED
        searcher.begin(weights.network, task, moves, named=named, seed=seed, listed=request.top)


def _prove(request: Request, task: Task, searcher: Searcher, pools: Pools) -> dict[int, Proof]:
    """Bounds for every move, or for none; and for the payments with a spare card that may be best.

    A proof counts on best play, so there is none with levels.
    """
    share, limit = budget_share(request.view), request.limit
    if not share or 0 in (limit.millis, limit.simulations) or task.levels != ADVISED:
        return {}
    ranking = Ranking([searcher])
    moves = [ranking.moves[place] for place in ranking.order]
    spare = spare_payments(task.board, request.view.hands[0]) if request.top else []
    spare = [move for move in spare if move not in moves][: MAX_MOVES - len(moves)]
    with ExitStack() as loans:
        proofs = pools.provers.borrow(loans).prove(
            task,
            moves + spare,
            limit=limit,
            share=share,
            enough=math.inf if request.named else request.top,
            should_stop=request.options.is_interrupted,
        )
    low = max(proofs[move].low for move in moves) + TOLERANCE
    high = max(proofs[move].high for move in moves) + TOLERANCE
    spare = [move for move in spare if proofs[move].low > low or proofs[move].high > high]
    spare.sort(key=lambda move: (-proofs[move].low, move.bit_count()))
    return {move: proofs[move] for move in moves + spare[:_MOST_SPARE_PAYMENTS]}


def _left_out(proofs: Mapping[int, Proof], searcher: Searcher) -> list[RankedMove]:
    """The moves that need no search. If all are lost, it still finds the most enemies."""
    if not 0 < sum(proof.is_settled for proof in proofs.values()) < len(proofs):
        return []
    ranking = Ranking([searcher])
    return [ranking.at(at) for at in ranking.order if proofs[ranking.moves[at]].is_settled]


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
        most = _SIMULATIONS_BESIDE_A_PROOF if above < request.top or request.named else 0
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
