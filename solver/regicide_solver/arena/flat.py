"""Flat paired rollouts: the network's four best moves, each played on in the same worlds."""

import math
import random
import time
from contextlib import ExitStack

from regicide_engine import Position
from regicide_engine.move import Move, unpack_move
from regicide_solver.advice import Limit, Objective
from regicide_solver.arena.games import Player
from regicide_solver.kernel.net.layers import Network
from regicide_solver.search.objectives import task_for
from regicide_solver.search.options import Options
from regicide_solver.search.pools import Pools
from regicide_solver.search.ranking import Ranking
from regicide_solver.search.request import checked_request
from regicide_solver.search.threads import run_threads
from regicide_solver.search.tuning import Tuning

_MOVES = 4
_FLAT = Tuning(
    prior_trials=1e-6,
    rivals=0,
    longest_plan=1,
    patience=0.0,
    cuts=1,
    most_moves=8,
    detour_visits=1 << 62,
)
"""The search with all its additions off: the plain mean of the value after eight greedy moves.
It keeps the search's memory of positions, which only makes it faster."""


def flat_rollouts(network: Network, limit: Limit) -> Player:
    """A player who takes the move with the best mean."""
    pools = Pools(_FLAT)

    def choose(position: Position, objective: Objective, dice: random.Random) -> Move:
        request = checked_request(position, Options(limit=limit, seed=dice.getrandbits(64)))
        started, task = time.perf_counter(), task_for(request.view, objective)
        with ExitStack() as loans:
            searchers = [pools.searchers.borrow(loans)]
            searchers[0].begin(network, task, task.moves, named=0, seed=request.seed)
            moves = [task.moves[place] for place in Ranking(searchers).order[:_MOVES]]
            searchers[0].begin(network, task, moves, named=len(moves), seed=request.seed)
            list(run_threads(searchers, request, limit, started, math.inf))
            return unpack_move(moves[Ranking(searchers).order[0]])

    return choose
