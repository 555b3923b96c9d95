"""The records of a search."""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.evaluator import Estimate
from regicide_solver.kernel.network import OUTPUTS, Matrix
from regicide_solver.kernel.simulation import Simulation

MAX_ENTRANTS = 12

ByMove = Annotated[Array[int], int, MAX_MOVES]
EstimateByMove = Annotated[Matrix, np.float32, MAX_MOVES, OUTPUTS]


class Tuning(Protocol):
    """The search's constants; `tuning.py` explains them."""

    prior_trials: float
    exploration: float
    rivals: int
    horizon: float
    horizon_growth: float
    fade: float
    detour_visits: int
    detour_exploration: float


class Root(Protocol):
    """The moves to rank."""

    count: int
    named: int  # the first so many are searched as thoroughly as the leader
    noise: float
    moves: ByMove
    visits: ByMove  # simulations that began with the move
    trials: ByMove  # rounds that it took part in
    last_round: ByMove
    ends_game: Annotated[Array[bool], np.int8, MAX_MOVES]
    scores: Annotated[Array[float], float, MAX_MOVES]
    priors: EstimateByMove  # the network's
    estimates: EstimateByMove  # corrected; only their differences have meaning
    totals: Annotated[Matrix, float, MAX_MOVES, OUTPUTS]  # of the trials' results
    squares: Annotated[Array[float], float, MAX_MOVES]  # of their surprises in the win chance
    gap_squares: Annotated[Array[float], float, MAX_MOVES]  # the same, less the leader's
    fallbacks: EstimateByMove  # the network's, if every Jester may be spent


class Search(Protocol):
    """All state of one search but its nodes."""

    run: Simulation
    root: Root
    seat_view: SeatView
    tuning: Tuning
    seed: np.uint64
    rounds: int
    simulations: int
    started: bool
    for_medals: bool
    jesters_held_back: int  # those that the objective keeps out of the view
    entrants: Annotated[Array[int], int, MAX_ENTRANTS]  # this round's moves
    results: Annotated[Matrix, np.float32, MAX_ENTRANTS, OUTPUTS]
    luck: Estimate
