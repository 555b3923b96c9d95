"""Chooses the discard that goes with a recommended move."""

import numpy as np

from regicide_engine.kernel.jit import entry_point
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.evaluator import value_moves
from regicide_solver.kernel.network import Network
from regicide_solver.kernel.root import Search
from regicide_solver.kernel.tree import Node, find_slot, holds, key_of


@entry_point
def choose_discard(search: Search, nodes: Array[Node], network: Network, move: int) -> int:
    """The best of the discards in `search.run.evaluator.legal`, after a move that draws nothing.

    The tree's scores count where the search has been, and the network's elsewhere.
    """
    run, evaluator = search.run, search.run.evaluator
    sample_world(search.seat_view, search.seed, run.world)
    make_move(run.world, move)
    observe(run.world, run.seat, run.seat_view)
    chosen = evaluator.legal.moves[value_moves(network, run.seat_view, evaluator)]
    key = key_of(run.seat_view)
    slot = find_slot(nodes, run.search, key)
    if holds(nodes, slot, run.search, key):
        node, best_score = nodes[slot], -np.inf
        for branch in range(node.count):
            for i in range(evaluator.legal.count):
                if (
                    node.moves[branch] == evaluator.legal.moves[i]
                    and node.scores[branch] > best_score
                ):
                    chosen, best_score = node.moves[branch], node.scores[branch]
    return chosen
