"""The search tree: a hash table of decisions, keyed by what the player who acts there knows."""

import math
from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.evaluator import Estimate, Evaluator, Goal
from regicide_solver.kernel.network import OUTPUTS
from regicide_solver.kernel.vectors import row, set_row

NODES = 1 << 15
"""A power of two. Once the table is crowded the tree stops growing, and the search goes on."""
BRANCHES = 6
"""A node keeps this many of the network's best moves."""
NO_NODE = -1
_PROBES = 8


class Node(Protocol):
    """One decision below the root."""

    key: np.uint64
    search: int  # the search that made it; a node of any other is a free slot
    visits: int
    count: int
    noise: float  # see `noise_of`
    estimate: Estimate  # the network's, for its best move
    moves: Annotated[Array[int], int, BRANCHES]
    scores: Annotated[Array[float], np.float32, BRANCHES]  # only their differences have meaning
    trials: Annotated[Array[int], np.int32, BRANCHES]  # comparisons that each move took part in


@compiled
def key_of(view: SeatView) -> np.uint64:
    """A hash of all that can differ between two views within one search."""
    board = view.board
    key = np.uint64(view.seat)
    flags = board.yielded << 2 | board.paying << 1 | board.immunity_cancelled
    for part in (view.discard, view.unplaced, board.table, board.castle, board.enemy, flags):
        key = split_mix(key, part)
    for part in (board.damage, board.shield, board.pending_shield, board.jesters_left):
        key = split_mix(key, part)
    for seat in range(board.players):
        key = split_mix(split_mix(key, view.hands[seat]), board.hand_sizes[seat])
    for layer in range(view.layers.count):
        key = split_mix(split_mix(key, view.layers.cards[layer]), view.layers.sizes[layer])
    return key


@compiled
def find_slot(nodes: Array[Node], search: int, key: np.uint64) -> int:
    """The node with this key, or else a free slot for it, or else `NO_NODE`."""
    start = np.int64(key & np.uint64(NODES - 1))
    for probe in range(_PROBES):
        slot = int(start + probe) & (NODES - 1)
        if nodes[slot].search != search or nodes[slot].key == key:
            return slot
    return NO_NODE


@compiled
def expand(node: Node, search: int, key: np.uint64, evaluator: Evaluator, best: int) -> None:
    """Makes a node from the moves that the evaluator has just valued."""
    node.key, node.search, node.visits, node.count = key, search, 0, 0
    set_row(node.estimate, 0, row(evaluator.estimates, best))
    node.noise = noise_of(node.estimate, evaluator.goal)
    for i in range(evaluator.legal.count):
        _insert(node, evaluator.legal.moves[i], evaluator.scores[i])
    for branch in range(BRANCHES):
        node.trials[branch] = 0


@compiled
def _insert(node: Node, move: int, score: float) -> None:
    place = node.count
    while place > 0 and node.scores[place - 1] < score:
        if place < BRANCHES:
            node.moves[place], node.scores[place] = node.moves[place - 1], node.scores[place - 1]
        place -= 1
    if place < BRANCHES:
        node.moves[place], node.scores[place] = move, score
        node.count = min(node.count + 1, BRANCHES)


@compiled
def noise_of(estimate: Array[float], goal: Goal) -> float:
    """The scale of the errors in scores near this estimate: largest when the game is open.

    The network errs in proportion to p(1 - p), and a sample to its square root. This lies between.
    """
    noise = 0.0
    for output in range(OUTPUTS):
        spread = math.sqrt(estimate[output] * (1.0 - estimate[output]))
        noise += goal.weights[output] * spread * math.sqrt(spread)
    return noise
