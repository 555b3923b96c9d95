"""The records of a search."""

from ctypes import c_float, c_int8
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.net.evaluator import Estimate
from regicide_solver.kernel.net.layers import OUTPUTS, Matrix
from regicide_solver.kernel.tree.simulation import Simulation

MAX_ENTRANTS = 12
MAX_PLANS = MAX_MOVES + 512
MAX_PLAN_LENGTH = 8

ByMove = Annotated[Array[int], int, MAX_MOVES]
NumberByMove = Annotated[Array[float], float, MAX_MOVES]
ByPlan = Annotated[Array[int], int, MAX_PLANS]
NumberByPlan = Annotated[Array[float], float, MAX_PLANS]
FlagByPlan = Annotated[Array[bool], c_int8, MAX_PLANS]
EstimateByPlan = Annotated[Matrix, c_float, MAX_PLANS, OUTPUTS]


class Tuning(Protocol):
    """The search's constants; `tuning.py` explains them."""

    prior_trials: float
    exploration: float
    rivals: int
    longest_plan: int
    step_cost: float
    first_impression: float
    patience: float
    cuts: int
    most_moves: int
    screen_window: float
    plan_window: float
    detour_visits: int
    detour_exploration: float


class Root(Protocol):
    """The moves to rank."""

    count: int
    named: int  # the first so many are searched as thoroughly as the leader
    listed: int  # the best so many will be shown, so each needs a sound figure
    noise: float
    moves: ByMove
    noises: NumberByMove  # the scale of doubt among the plans that begin with the move
    opinions: NumberByMove  # the network's score
    visits: ByMove  # simulations that began with the move
    best_plans: ByMove
    ends_game: Annotated[Array[bool], c_int8, MAX_MOVES]
    fallbacks: Annotated[Matrix, c_float, MAX_MOVES, OUTPUTS]  # if every Jester may be spent


class Plans(Protocol):
    """The leaves of the part of the tree that no hidden card can change."""

    count: int
    origins: ByPlan  # the place of its first move in the root
    lengths: ByPlan
    lines: Annotated[Matrix, int, MAX_PLANS, MAX_PLAN_LENGTH]
    can_grow: FlagByPlan  # the decision after it is known in advance
    has_healed: FlagByPlan
    trials: ByPlan  # rounds that it took part in
    last_round: ByPlan
    scores: NumberByPlan
    doubts: NumberByPlan  # how far the score may be off, in units of the exploration
    impressions: NumberByPlan  # what the values of its earlier moves add to the prior's score
    priors: EstimateByPlan  # the network's
    means: EstimateByPlan  # of its results less their luck; only differences have meaning
    estimates: EstimateByPlan  # between the two
    totals: Annotated[Matrix, float, MAX_PLANS, OUTPUTS]  # of the trials' results
    squares: NumberByPlan  # of their win chances
    gap_squares: NumberByPlan  # the same, less the leader's


class Search(Protocol):
    """All state of one search but its nodes."""

    run: Simulation
    root: Root
    plans: Plans
    seat_view: SeatView
    tuning: Tuning
    seed: Unsigned
    rounds: int
    simulations: int
    started: bool
    jester_worth: float  # of each one kept, where the win is worth 1
    jesters_held_back: int  # those that the objective keeps out of the view
    entrants: Annotated[Array[int], int, MAX_ENTRANTS]  # this round's plans
    results: Annotated[Matrix, c_float, MAX_ENTRANTS, OUTPUTS]
    luck: Estimate
    offset: Estimate  # how far the plans' means lie above their priors, on the whole
