"""What an objective means for the search. A medal is a win with fewer Jesters to spend (J4)."""

from dataclasses import dataclass, replace

from regicide_engine.checks import checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.state import Board, SeatView
from regicide_engine.position.packing import effects_of, pack_view
from regicide_engine.position.view import View
from regicide_solver.advice import Objective
from regicide_solver.search.candidates import candidate_moves

FLIPS_ALLOWED = {Objective.GOLD: 0, Objective.SILVER: 1}
NEXT_BEST = {Objective.GOLD: Objective.SILVER, Objective.SILVER: Objective.WIN}


@dataclass(slots=True)
class Task:
    """What to search."""

    asked: Objective
    objective: Objective
    """The one asked for or, if that is out of reach, the next best."""
    board: Board
    """As it really is."""
    seat_view: SeatView
    """With only the Jesters that the objective may spend."""
    moves: list[int]
    jesters_held_back: int = 0
    """Those that the objective may not spend."""

    @property
    def for_medals(self) -> bool:
        """Whether a Jester kept is worth as much as the win."""
        return self.objective is Objective.BEST_MEDAL


def check_objective(objective: Objective, players: int) -> None:
    """Raises `InputError` unless a table of this size can play for the objective."""
    if checked_type(objective, "objective", Objective) is not Objective.WIN and players > 1:
        raise InputError("objective", f"{objective.value} is for solo games only")


def task_for(view: View, asked: Objective) -> Task:
    """The search that serves the objective."""
    whole, objective = pack_view(view), asked
    while objective in FLIPS_ALLOWED:
        spendable = FLIPS_ALLOWED[objective] - (view.jesters - view.jesters_left)
        if spendable >= view.jesters_left:
            break
        if spendable >= 0:
            thrifty = pack_view(replace(view, jesters_left=spendable))
            moves = candidate_moves(thrifty)
            if not all(effects_of(thrifty.board, view.hands[0], move).loses_game for move in moves):
                return Task(
                    asked, objective, whole.board, thrifty, moves, view.jesters_left - spendable
                )
        objective = NEXT_BEST[objective]
    return Task(asked, objective, whole.board, whole, candidate_moves(whole))
