"""One simulation: a sampled world, played down the tree and then by the network alone."""

from typing import Annotated, Protocol

from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import Estimate, Evaluator, final_result, value_moves
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.net.vectors import filled, minus, plus, row, set_row, times
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.styles import Styles, is_modelled
from regicide_solver.kernel.tree.nodes import (
    NO_NODE,
    Node,
    expand,
    find_slot,
    holds,
    key_of,
    leader,
)

MAX_TREE_DEPTH = 32
NO_DETOUR = -1
_HAZE_GROWTH, _HAZE_OF_STEPS = 4.0, 0.3
"""Measured: a chance event's haze against that of the event before it, and the haze of the moves
that follow an event and turn no card, against the event's own."""
_MOST_HAZE = 1.4
"""News that is hazier is not worth the time."""


class Simulation(Protocol):
    """The orders for one simulation, its scratch space and its result."""

    evaluator: Evaluator
    styles: Styles
    world: World
    seat_view: SeatView
    search: int  # marks this search's nodes
    seat: int  # the seat that is being advised
    haze: float  # of the second chance event: its luck over its news, as variances of their means
    most_moves: int
    screen_window: float
    detour_depth: int  # where to leave the best line, or NO_DETOUR
    detour_move: int
    in_tree: bool  # it has met only nodes that were there before
    depth: int  # how many of those
    path: Annotated[Array[int], int, MAX_TREE_DEPTH]  # the advised seat's; NO_NODE for a partner's
    latest: Estimate
    previous: Estimate
    result: Estimate


@compiled
def simulate(
    run: Simulation, nodes: Array[Node], network: Network, judgement: Network, move: int
) -> None:
    """Plays `move` and what follows in `run.world`, each seat from its own view.

    The result adds up the changes in the advised seat's value along the way, each by the share of
    it that is news rather than luck. The moves of partners count as one chance event.
    Values from a partner's view are left out, since that view lacks the advised seat's hand.
    Model players consult `judgement`.
    """
    world, evaluator = run.world, run.evaluator
    run.depth, run.in_tree = 0, True
    set_row(run.result, 0, filled(row(run.result, 0), 0.0))
    set_row(run.previous, 0, row(run.result, 0))
    haze, step_haze, next_haze, moves_made = 0.0, 0.0, run.haze, 0
    while True:
        was_advised = world.board.seat == run.seat
        make_move(world, move)
        seat, outcome = world.board.seat, world.outcome
        is_event = outcome.drawn > 0 or outcome.kill != SURVIVES or seat != run.seat
        if moves_made and was_advised and (is_event or moves_made >= run.most_moves):
            if next_haze > _MOST_HAZE or moves_made >= run.most_moves:
                return
            haze, next_haze = next_haze, next_haze * _HAZE_GROWTH
            step_haze = haze * _HAZE_OF_STEPS
        list_moves(world.board, world.hands[seat], evaluator.legal)
        if evaluator.legal.count == 0:
            final_result(world.board, run.latest)
            _add_news(run, haze)
            return
        moves_made += 1
        observe(world, seat, run.seat_view)
        if run.styles.in_use and (seat != run.seat or is_modelled(run.styles.own_skills)):
            move = _choose_as_model(run, network, judgement)
        else:
            move = _choose(run, nodes, network)
        if seat == run.seat:
            _add_news(run, haze)
            haze = step_haze


@compiled
def _add_news(run: Simulation, haze: float) -> None:
    change = minus(row(run.latest, 0), row(run.previous, 0))
    set_row(run.result, 0, plus(row(run.result, 0), times(change, 1.0 / (1.0 + haze))))
    set_row(run.previous, 0, row(run.latest, 0))


@compiled
def _choose_as_model(run: Simulation, network: Network, judgement: Network) -> int:
    """The next move of a model player. For the advised seat, sets `run.latest` to its value."""
    evaluator, legal = run.evaluator, run.evaluator.legal
    move = legal.moves[model_choice(run.styles, judgement, run.seat_view, evaluator)]
    if run.seat_view.seat == run.seat:
        legal.moves[0], legal.count = move, 1
        value_moves(network, run.seat_view, evaluator)
        set_row(run.latest, 0, row(evaluator.estimates, 0))
    return move


@compiled
def _choose(run: Simulation, nodes: Array[Node], network: Network) -> int:
    """The next move. Sets `run.latest` to its value."""
    evaluator, key = run.evaluator, key_of(run.seat_view)
    slot = find_slot(nodes, run.search, key)
    if holds(nodes, slot, run.search, key):
        return _follow(run, nodes[slot], slot)
    best = value_likely_moves(network, run.seat_view, evaluator, run.screen_window)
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
