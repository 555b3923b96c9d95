"""One simulation: a sampled world, played down the tree and then by the network alone."""

from typing import Annotated, Protocol

from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.evaluator import Estimate, Evaluator, final_result, value_moves
from regicide_solver.kernel.network import Network
from regicide_solver.kernel.selection import leader
from regicide_solver.kernel.tree import NO_NODE, Node, expand, find_slot, holds, key_of
from regicide_solver.kernel.vectors import plus, row, set_row, times

MAX_TREE_DEPTH = 32
NO_DETOUR = -1


class Simulation(Protocol):
    """The orders for one simulation, its scratch space and its result."""

    evaluator: Evaluator
    world: World
    seat_view: SeatView
    search: int  # marks this search's nodes
    seat: int  # the seat that is being advised
    horizon: int  # moves to make after the first, before the network's value is taken
    fade: float  # the weight of each earlier value beside the next one
    detour_depth: int  # where to leave the best line, or NO_DETOUR
    detour_move: int
    in_tree: bool  # it has met only nodes that were there before
    depth: int  # how many of those
    path: Annotated[Array[int], int, MAX_TREE_DEPTH]  # the advised seat's; NO_NODE for a partner's
    latest: Estimate
    result: Estimate


@compiled
def simulate(run: Simulation, nodes: Array[Node], network: Network, move: int) -> None:
    """Plays `move` and what follows in `run.world`, each seat from its own view.

    The result is a fading average of the advised seat's values along the way. Values from a
    partner's view are left out, since that view lacks the advised seat's hand.
    """
    world, evaluator = run.world, run.evaluator
    run.depth, run.in_tree = 0, True
    weight, moves_made = 0.0, 0
    while True:
        make_move(world, move)
        seat = world.board.seat
        list_moves(world.board, world.hands[seat], evaluator.legal)
        if evaluator.legal.count == 0:
            final_result(world.board, run.result)
            return
        moves_made += 1
        observe(world, seat, run.seat_view)
        move = _choose(run, nodes, network)
        if seat == run.seat:
            weight = weight * run.fade + 1.0
            earlier = times(row(run.result, 0), 1.0 - 1.0 / weight)
            set_row(run.result, 0, plus(earlier, times(row(run.latest, 0), 1.0 / weight)))
            if moves_made >= run.horizon:
                return


@compiled
def _choose(run: Simulation, nodes: Array[Node], network: Network) -> int:
    """The next move. Sets `run.latest` to its value."""
    evaluator, key = run.evaluator, key_of(run.seat_view)
    slot = find_slot(nodes, run.search, key)
    if holds(nodes, slot, run.search, key):
        return _follow(run, nodes[slot], slot)
    best = value_moves(network, run.seat_view, evaluator)
    set_row(run.latest, 0, row(evaluator.estimates, best))
    if slot != NO_NODE:
        expand(nodes[slot], run.search, key, evaluator, best)
    run.in_tree = False
    return evaluator.legal.moves[best]


@compiled
def _follow(run: Simulation, node: Node, slot: int) -> int:
    node.visits += 1
    set_row(run.latest, 0, row(node.estimate, 0))
    if run.in_tree and run.depth < MAX_TREE_DEPTH:
        run.path[run.depth] = slot if run.seat_view.seat == run.seat else NO_NODE
        run.depth += 1
        if run.depth - 1 == run.detour_depth:
            return run.detour_move
    return node.moves[leader(node.scores, node.count)]
