"""Values every move of a decision with the network, from one seat's view."""

from ctypes import c_float, c_int8, c_int16
from typing import Annotated, Protocol

from regicide_engine.kernel.cards import rank_cards
from regicide_engine.kernel.constants import ENEMIES, JACK, MAX_MOVES, NO_CARD, SUITS
from regicide_engine.kernel.intrinsics import copy_record, count, lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import advance, is_sure_loss, is_won, kept_cards
from regicide_engine.kernel.state import Board, MoveList, Outcome, SeatView
from regicide_solver.kernel.net.features import (
    describe_decision,
    describe_level,
    describe_move,
    describe_tavern,
    expected_value,
)
from regicide_solver.kernel.net.inputs import THRIFTY, Features, turn_on
from regicide_solver.kernel.net.layers import (
    OUTPUTS,
    SHARE_BEATEN,
    Activations,
    Matrix,
    Network,
    add_features,
    finish_pass,
)
from regicide_solver.kernel.net.outlook import MAX_DRAW, Outlook, survey
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, WIDE
from regicide_solver.kernel.net.tactics import describe_tactics
from regicide_solver.kernel.net.vectors import dot, row, set_row

Estimate = Annotated[Array[float], c_float, OUTPUTS]
"""A number for each of the network's outputs."""

# Rows of `Evaluator.shared_sums`, after one for each number of cards drawn. The last stays 0.
_DECISION_ROW, _ZERO_ROW = MAX_DRAW + 1, MAX_DRAW + 2
_GAME_OVER = -1


class Goal(Protocol):
    """What the solver plays for. A move's score is its estimate weighted by `weights`."""

    weights: Estimate
    for_medals: bool
    is_thrifty: bool  # medals only break ties
    own_level: int  # as a step; 0 for following the advice
    partner_level: int


class Trial(Protocol):
    """A move that is being described."""

    after: Board
    outcome: Outcome
    features: Features


class Evaluator(Trial, Protocol):
    """The moves of one decision, their values, and the scratch space to find them."""

    shared_sums: Annotated[Matrix, c_int16, _ZERO_ROW + 1, MAX_BLOCKS, WIDE]
    sums: Annotated[Matrix, c_int16, MAX_MOVES, MAX_BLOCKS, WIDE]
    units: Activations
    goal: Goal
    legal: MoveList
    estimates: Annotated[Matrix, c_float, MAX_MOVES, OUTPUTS]
    scores: Annotated[Array[float], float, MAX_MOVES]
    jesters_left: Annotated[Array[int], c_int8, MAX_MOVES]  # after the move, or else _GAME_OVER
    ranks: Annotated[Array[int], c_int8, MAX_MOVES]  # of the enemy after it, above a Jack
    evaluations: int  # network passes so far
    ready_draws: int  # one bit for each row of `shared_sums` that is filled
    outlook: Outlook


@compiled
def value_moves(network: Network, view: SeatView, evaluator: Evaluator) -> int:
    """Fills in estimates and scores for `evaluator.legal`, and returns the best one's index."""
    survey(view, evaluator.outlook)
    return value_surveyed(network, view, evaluator)


@compiled
def value_surveyed(network: Network, view: SeatView, evaluator: Evaluator) -> int:
    """The same, once `evaluator.outlook` is this view's."""
    features, shared = evaluator.features, evaluator.shared_sums
    features.count = evaluator.ready_draws = 0
    describe_table(view, evaluator, features)
    add_features(network, features, shared, _ZERO_ROW, shared, _DECISION_ROW)
    # One layer for all moves, then the next: the two do not fit the fastest cache together.
    for i in range(evaluator.legal.count):
        _sum_inputs(network, view, evaluator, i)
    best = 0
    for i in range(evaluator.legal.count):
        _estimate(network, evaluator, i)
        evaluator.scores[i] = dot(row(evaluator.estimates, i), row(evaluator.goal.weights, 0))
        if evaluator.scores[i] > evaluator.scores[best]:
            best = i
    return best


@compiled
def describe_table(view: SeatView, evaluator: Evaluator, out: Features) -> None:
    """The inputs that all moves of a decision share."""
    describe_decision(view, evaluator.outlook, out)
    if evaluator.goal.is_thrifty and view.board.jesters_left:
        turn_on(out, THRIFTY, 0)
    describe_level(view.board.players, 0, evaluator.goal.own_level, out)
    describe_level(view.board.players, 1, evaluator.goal.partner_level, out)


@compiled
def try_move(view: SeatView, move: int, trial: Trial) -> bool:
    """Makes the move on `trial.after`. Returns whether the game may go on after it."""
    after, outcome = trial.after, trial.outcome
    copy_record(after, view.board)
    advance(after, move, outcome)
    if is_won(after):
        return False
    name_last_of_rank(after)
    return not is_sure_loss(after, kept_cards(view.hands[view.seat], move), outcome)


@compiled
def describe_tried_move(network: Network, view: SeatView, move: int, evaluator: Evaluator) -> None:
    """Adds the move's own inputs to `evaluator.features`, after `try_move`."""
    describe_trial(view, evaluator.outlook, evaluator.goal, move, network.depth > 0, evaluator)


@compiled
def describe_trial(
    view: SeatView, outlook: Outlook, goal: Goal, move: int, is_deep: bool, trial: Trial
) -> None:
    """Only a deep network takes the tactical inputs."""
    after, outcome, out = trial.after, trial.outcome, trial.features
    kept = kept_cards(view.hands[view.seat], move)
    describe_move(view, outlook, after, outcome, kept, goal.for_medals, out)
    if is_deep:
        hand = kept | outlook.sure_cards[outcome.drawn]
        unknown = after.hand_sizes[view.seat] - count(hand)
        describe_tactics(after, hand, expected_value(outlook, outcome.drawn, hand, unknown), out)


@compiled
def name_last_of_rank(board: Board) -> None:
    """Turns up the next enemy after a kill, if only one of its rank is left to be."""
    if board.enemy == NO_CARD and board.defeated % SUITS == SUITS - 1:
        board.enemy = lowest(board.castle & rank_cards(JACK + board.defeated // SUITS))
        board.castle ^= 1 << board.enemy


@compiled
def final_result(board: Board, out: Array[float]) -> None:
    """The true outputs of a game that ends on this board."""
    for spare_jesters in range(SHARE_BEATEN):
        out[spare_jesters] = 1.0 if is_won(board) and board.jesters_left >= spare_jesters else 0.0
    out[SHARE_BEATEN] = board.defeated / ENEMIES


@compiled
def _sum_inputs(network: Network, view: SeatView, evaluator: Evaluator, index: int) -> None:
    move, estimate = evaluator.legal.moves[index], evaluator.estimates[index]
    after, outcome, features = evaluator.after, evaluator.outcome, evaluator.features
    if not try_move(view, move, evaluator):
        final_result(after, estimate)
        evaluator.jesters_left[index] = _GAME_OVER
        return
    evaluator.jesters_left[index] = after.jesters_left
    evaluator.ranks[index] = after.defeated // SUITS
    shared = evaluator.shared_sums
    if not evaluator.ready_draws >> outcome.drawn & 1:
        evaluator.ready_draws |= 1 << outcome.drawn
        features.count = 0
        describe_tavern(view, evaluator.outlook, outcome.drawn, features)
        add_features(network, features, shared, _DECISION_ROW, shared, outcome.drawn)
    features.count = 0
    describe_tried_move(network, view, move, evaluator)
    add_features(network, features, shared, outcome.drawn, evaluator.sums, index)


@compiled
def _estimate(network: Network, evaluator: Evaluator, index: int) -> None:
    if evaluator.jesters_left[index] == _GAME_OVER:
        return
    outputs = finish_pass(network, evaluator.sums, index, evaluator.ranks[index], evaluator.units)
    set_row(evaluator.estimates, index, outputs)
    for spare_jesters in range(evaluator.jesters_left[index] + 1, SHARE_BEATEN):
        evaluator.estimates[index, spare_jesters] = 0.0
    evaluator.evaluations += 1
