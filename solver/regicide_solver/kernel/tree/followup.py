"""Chooses the discard that goes with a recommended move which the search has no plan for."""

from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import value_moves
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.tree.state import Search


@compiled
def choose_discard(search: Search, network: Network, move: int) -> int:
    """The network's pick from `search.run.evaluator.legal`, after a move that draws nothing."""
    run, evaluator = search.run, search.run.evaluator
    sample_world(search.seat_view, search.seed, run.world)
    make_move(run.world, move)
    observe(run.world, run.seat, run.seat_view)
    return evaluator.legal.moves[value_moves(network, run.seat_view, evaluator)]
