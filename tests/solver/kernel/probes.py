"""Entry points into the middle of the kernels. `test_network.py` builds them into a library."""

from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import Board, SeatView
from regicide_solver.kernel.net.evaluator import (
    Evaluator,
    describe_tried_move,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_decision, describe_tavern
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.reach import kill_options, killers, stamina
from regicide_solver.kernel.net.screen import value_likely_moves


@entry_point
def evaluate(network: Network, view: SeatView, evaluator: Evaluator, index: int) -> bool:
    """Values every move, and describes one afresh. Returns whether the network valued that one."""
    list_moves(view.board, view.hands[0], evaluator.legal)
    value_moves(network, view, evaluator)
    move, outlook = evaluator.legal.moves[index], evaluator.outlook
    if not try_move(view, move, evaluator):
        return False
    features = evaluator.features
    features.count = 0
    describe_decision(view, outlook, features)
    describe_tavern(view, outlook, evaluator.outcome.drawn, features)
    describe_tried_move(network, view, move, evaluator)
    return True


@entry_point
def screened(network: Network, view: SeatView, evaluator: Evaluator, window: float) -> float:
    """The best score among the moves that the screen lets through."""
    list_moves(view.board, view.hands[0], evaluator.legal)
    return evaluator.scores[value_likely_moves(network, view, evaluator, window)]


@entry_point
def reach(board: Board, hand: int, powers: int, health: int, out: Array[int]) -> None:
    out[0], out[1] = kill_options(board, hand, powers, health)


@entry_point
def longer_reach(hand: int, powers: int, health: int, attack: int, out: Array[int]) -> None:
    out[0] = killers(powers, health)
    out[1], out[2], out[3] = stamina(hand, powers, health, attack)
