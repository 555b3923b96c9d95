"""Information-set MCTS with random rollouts and no network (Cowling, Powley and Whitehouse, 2012).

A node is a sequence of moves, found by its hash. The reward is the share of enemies beaten.
"""

import math
import random
import time
from typing import Annotated, Protocol

import numpy as np

from regicide_engine import Position
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array, new, new_array
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.shuffle import split_mix, uniform
from regicide_engine.kernel.state import MoveList, SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_engine.move import Move, unpack_move
from regicide_engine.position.view import view_of
from regicide_solver.advice import MAX_SIMULATIONS, Limit, Objective
from regicide_solver.arena.games import Player
from regicide_solver.search.objectives import task_for

_SLOTS = 1 << 16
_MAX_DEPTH = 32
_EXPLORATION = 0.2
_SLICE = 100
"""Simulations between two looks at the clock."""


class _Edge(Protocol):
    key: np.uint64
    visits: int
    offers: int  # the times that it was legal at its node
    total: float


class _Search(Protocol):
    seat_view: SeatView
    world: World
    legal: MoveList
    seed: np.uint64
    rolls: int
    path: Annotated[Array[int], int, _MAX_DEPTH]


def plain_mcts(limit: Limit) -> Player:
    """A player who takes the most visited move."""

    def choose(position: Position, objective: Objective, dice: random.Random) -> Move:
        deadline = math.inf if limit.millis is None else time.perf_counter() + limit.millis / 1000
        left = MAX_SIMULATIONS if limit.simulations is None else limit.simulations
        search: _Search = new(_Search)
        search.seat_view = task_for(view_of(position)[0], objective).seat_view
        search.seed, edges = np.uint64(dice.getrandbits(64)), new_array(_Edge, _SLOTS)
        while True:
            move = _advance(search, edges, min(left, _SLICE))
            left -= _SLICE
            if left <= 0 or time.perf_counter() >= deadline:
                return unpack_move(move)

    return choose


@entry_point
def _advance(search: _Search, edges: Array[_Edge], simulations: int) -> int:
    """Returns the best move so far."""
    for _ in range(simulations):
        search.rolls += 1
        sample_world(search.seat_view, split_mix(search.seed, search.rolls), search.world)
        depth = _walk_tree(search, edges)
        while _list_legal(search):
            make_move(search.world, search.legal.moves[int(_roll(search) * search.legal.count)])
        for step in range(depth):
            edge = edges[search.path[step]]
            edge.visits += 1
            edge.total += search.world.board.defeated / ENEMIES
    list_moves(search.seat_view.board, search.seat_view.hands[0], search.legal)
    best, most_visits = 0, -1
    for i in range(search.legal.count):
        visits = edges[_slot(edges, search.seed, search.legal.moves[i])].visits
        if visits > most_visits:
            best, most_visits = i, visits
    return search.legal.moves[best]


@compiled
def _walk_tree(search: _Search, edges: Array[_Edge]) -> int:
    """Follows UCB1 up to and including the first untried move. Returns the moves made."""
    key, depth, is_new = search.seed, 0, False
    while not is_new and depth < _MAX_DEPTH and _list_legal(search):
        chosen, best = 0, -1.0
        for i in range(search.legal.count):
            edge = edges[_slot(edges, key, search.legal.moves[i])]
            edge.offers += 1
            bound = _bound(edge) if edge.visits else ENEMIES + _roll(search)
            if bound > best:
                chosen, best = search.legal.moves[i], bound
        search.path[depth] = slot = _slot(edges, key, chosen)
        key, is_new, depth = edges[slot].key, edges[slot].visits == 0, depth + 1
        make_move(search.world, chosen)
    return depth


@compiled
def _bound(edge: _Edge) -> float:
    return edge.total / edge.visits + _EXPLORATION * math.sqrt(math.log(edge.offers) / edge.visits)


@compiled
def _slot(edges: Array[_Edge], node: np.uint64, move: int) -> int:
    """Of the two slots that an edge may have, it takes over the less visited."""
    key = split_mix(node, move)
    slot = int(np.int64(key & np.uint64(_SLOTS - 1)))
    if edges[slot].key != key and (
        edges[slot ^ 1].key == key or edges[slot ^ 1].visits < edges[slot].visits
    ):
        slot ^= 1
    edge = edges[slot]
    if edge.key != key:
        edge.key, edge.visits, edge.offers, edge.total = key, 0, 1, 0.0
    return slot


@compiled
def _list_legal(search: _Search) -> bool:
    board = search.world.board
    list_moves(board, search.world.hands[board.seat], search.legal)
    return search.legal.count > 0


@compiled
def _roll(search: _Search) -> float:
    search.rolls += 1
    return uniform(search.seed, search.rolls)
