"""The chance "on your own", which the network gives beside the search's own."""

from contextlib import ExitStack
from dataclasses import replace

from regicide_engine.move import pack_move
from regicide_solver.advice import Advice
from regicide_solver.levels import Levels, level_warnings
from regicide_solver.network.calibration import LEAST_CHANCE
from regicide_solver.network.files import Weights
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.objectives import task_for
from regicide_solver.search.pools import Pools
from regicide_solver.search.request import Request


def with_unaided(
    advice: Advice, request: Request, levels: Levels, weights: Weights, pools: Pools
) -> Advice:
    """Gives each listed move its chance at these levels."""
    moves = [pack_move(each.move) for each in advice.recommendations]
    chances = _chances(request, levels, moves, weights, pools)
    # A table that takes less advice cannot do better, whatever the two networks make of it.
    is_weaker = request.levels.own is None and request.levels.partners in (None, levels.partners)
    listed = []
    for move, each in zip(moves, advice.recommendations, strict=True):
        most = each.win_probability if is_weaker else 1.0
        listed.append(replace(each, unaided_probability=min(chances.get(move, 0.0), most)))
    warnings = tuple(dict.fromkeys((*advice.warnings, *level_warnings(levels))))
    return replace(advice, recommendations=tuple(listed), warnings=warnings)


def _chances(
    request: Request, levels: Levels, moves: list[int], weights: Weights, pools: Pools
) -> dict[int, float]:
    """Without the moves that forfeit the objective."""
    task = task_for(request.view, request.options.objective, levels)
    moves = [move for move in moves if move != FLIP or FLIP in task.moves]
    if task.objective is not task.asked or not moves:
        return {}
    with ExitStack() as loans:
        searcher = pools.searchers.borrow(loans)
        searcher.begin(weights.network, task, moves, named=0, seed=0)
        return {
            row.move: chance if row.ends_game else min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)
            for row in searcher.standings()
            for chance in [row.prior[0]]
        }
