"""The baseline with no network: MCTS with random rollouts."""

import math
import random
import time

from regicide_engine import Position
from regicide_engine.kernel.records import new, new_array
from regicide_engine.move import Move, unpack_move
from regicide_engine.position.view import view_of
from regicide_solver.advice import MAX_SIMULATIONS, Limit, Objective
from regicide_solver.arena.games import Player
from regicide_solver.kernel.arena.plain_mcts import SLOTS, Edge, Mcts, advance_mcts
from regicide_solver.search.objectives import task_for

_SLICE = 100
"""Simulations between two looks at the clock."""


def plain_mcts(limit: Limit) -> Player:
    """A player who takes the most visited move."""

    def choose(position: Position, objective: Objective, dice: random.Random) -> Move:
        deadline = math.inf if limit.millis is None else time.perf_counter() + limit.millis / 1000
        left = MAX_SIMULATIONS if limit.simulations is None else limit.simulations
        search: Mcts = new(Mcts)
        search.seat_view = task_for(view_of(position)[0], objective).seat_view
        search.seed, edges = dice.getrandbits(64), new_array(Edge, SLOTS)
        while True:
            move = advance_mcts(search, edges, min(left, _SLICE))
            left -= _SLICE
            if left <= 0 or time.perf_counter() >= deadline:
                return unpack_move(move)

    return choose
