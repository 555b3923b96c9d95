"""The search tree: a hash table of decisions, keyed by what the player who acts there knows."""

import math
from ctypes import c_float, c_int32
from typing import Annotated, Protocol

from regicide_engine.kernel.intrinsics import signed, unsigned
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import PILE, SeatView
from regicide_solver.kernel.net.evaluator import Estimate, Evaluator, Goal
from regicide_solver.kernel.net.layers import OUTPUTS
from regicide_solver.kernel.net.vectors import row, set_row

NODES = 1 << 15
"""A power of two. Once all have been visited the tree stops growing, and the search goes on."""
BRANCHES = 6
"""A node keeps this many of the network's best moves."""
NO_NODE = NO_MOVE = -1
_PROBES = 4


class Node(Protocol):
    """One decision past the end of a plan."""

    key: Unsigned
    search: int  # the search that made it; a node of any other is a free slot
    visits: int
    count: int
    noise: float  # see `noise_of`
    estimate: Estimate  # the network's, for its best move
    moves: Annotated[Array[int], int, BRANCHES]
    scores: Annotated[Array[float], c_float, BRANCHES]  # only their differences have meaning
    trials: Annotated[Array[int], c_int32, BRANCHES]  # comparisons that each move took part in


@compiled
def key_of(view: SeatView) -> Unsigned:
    """A hash of all that can differ between two views within one search."""
    board = view.board
    flags = view.seat << 6 | board.yielded << 2 | board.paying << 1 | board.immunity_cancelled
    sets = (view.discard, view.unplaced, board.table, board.castle)
    counts = (board.enemy, board.damage, board.shield, board.pending_shield, board.jesters_left)
    key, place = unsigned(0), 0
    for part in (flags,) + sets + counts:  # noqa: RUF005 - Numba cannot unpack here
        place += 1
        key += _mixed(part, place)
    for seat in range(board.players):
        place += PILE
        key += _mixed(view.hands[seat], place + board.hand_sizes[seat])
    for layer in range(view.layers.count):
        place += PILE
        key += _mixed(view.layers.cards[layer], place + view.layers.sizes[layer])
    return key


@compiled
def _mixed(part: int, place: int) -> Unsigned:
    return split_mix(unsigned(part), place)


@compiled
def find_slot(nodes: Array[Node], search: int, key: Unsigned) -> int:
    """The node with this key, or else a slot that may be given to it, or else `NO_NODE`.

    A node that no simulation has come back to gives way to a new one.
    """
    start, spare = signed(key) & NODES - 1, NO_NODE
    for probe in range(_PROBES):
        slot = start + probe & (NODES - 1)
        if nodes[slot].search != search or nodes[slot].key == key:
            return slot
        if nodes[slot].visits == 0:
            spare = slot
    return spare


@compiled
def holds(nodes: Array[Node], slot: int, search: int, key: Unsigned) -> bool:
    """Whether the result of `find_slot` is the node that was looked for."""
    return slot != NO_NODE and nodes[slot].search == search and nodes[slot].key == key


@compiled
def expand(node: Node, search: int, key: Unsigned, evaluator: Evaluator, best: int) -> None:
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
def leader(scores: Array[float], count: int) -> int:
    """The first of the best-scored."""
    best = 0
    for i in range(1, count):
        if scores[i] > scores[best]:
            best = i
    return best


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
