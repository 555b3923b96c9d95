"""Information-set MCTS with random rollouts and no network (Cowling, Powley and Whitehouse, 2012).

A node is a sequence of moves, found by its hash. The reward is the share of enemies beaten.
"""

import math
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.intrinsics import signed
from regicide_engine.kernel.maths import log
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.shuffle import split_mix, uniform
from regicide_engine.kernel.state import MoveList, SeatView, World
from regicide_engine.kernel.world import make_move

SLOTS = 1 << 16
_MAX_DEPTH = 32
_EXPLORATION = 0.2


class Edge(Protocol):
    """A move of a node."""

    key: Unsigned
    visits: int
    offers: int  # the times that it was legal at its node
    total: float


class Mcts(Protocol):
    """All state of one search but its edges."""

    seat_view: SeatView
    world: World
    legal: MoveList
    seed: Unsigned
    rolls: int
    path: Annotated[Array[int], int, _MAX_DEPTH]


@entry_point
def advance_mcts(search: Mcts, edges: Array[Edge], simulations: int) -> int:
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
def _walk_tree(search: Mcts, edges: Array[Edge]) -> int:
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
def _bound(edge: Edge) -> float:
    return edge.total / edge.visits + _EXPLORATION * math.sqrt(log(edge.offers) / edge.visits)


@compiled
def _slot(edges: Array[Edge], node: Unsigned, move: int) -> int:
    """Of the two slots that an edge may have, it takes over the less visited."""
    key = split_mix(node, move)
    slot = signed(key) & SLOTS - 1
    if edges[slot].key != key and (
        edges[slot ^ 1].key == key or edges[slot ^ 1].visits < edges[slot].visits
    ):
        slot ^= 1
    edge = edges[slot]
    if edge.key != key:
        edge.key, edge.visits, edge.offers, edge.total = key, 0, 1, 0.0
    return slot


@compiled
def _list_legal(search: Mcts) -> bool:
    board = search.world.board
    list_moves(board, search.world.hands[board.seat], search.legal)
    return search.legal.count > 0


@compiled
def _roll(search: Mcts) -> float:
    search.rolls += 1
    return uniform(search.seed, search.rolls)
