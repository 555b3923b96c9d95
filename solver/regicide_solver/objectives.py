"""What an objective means for the search. A medal is a win with fewer Jesters to spend (J4)."""

from dataclasses import dataclass, replace

from regicide_engine.bridge import effects_of, record_of
from regicide_engine.errors import InputError
from regicide_engine.kernel.state import SeatView
from regicide_engine.view import View
from regicide_solver.advice import Objective
from regicide_solver.candidates import candidate_moves

FLIPS_ALLOWED = {Objective.GOLD: 0, Objective.SILVER: 1}
_NEXT_BEST = {Objective.GOLD: Objective.SILVER, Objective.SILVER: Objective.WIN}


@dataclass(frozen=True, slots=True)
class Task:
    """What to search."""

    objective: Objective
    """The one asked for or, if that is out of reach, the next best."""
    seat_view: SeatView
    """With only the Jesters that the objective may spend."""
    moves: list[int]


def task_for(view: View, objective: Objective) -> Task:
    """The search that serves the objective."""
    if objective is not Objective.WIN and view.players > 1:
        raise InputError("objective", f"{objective.value} is for solo games only")
    while objective in FLIPS_ALLOWED:
        spendable = FLIPS_ALLOWED[objective] - (view.jesters - view.jesters_left)
        if spendable >= view.jesters_left:
            break
        if spendable >= 0:
            task = _task(replace(view, jesters_left=spendable), objective)
            if _can_go_on(task):
                return task
        objective = _NEXT_BEST[objective]
    return _task(view, objective)


def _task(view: View, objective: Objective) -> Task:
    seat_view = record_of(view)
    return Task(objective, seat_view, candidate_moves(seat_view))


def _can_go_on(task: Task) -> bool:
    board, hand = task.seat_view.board, int(task.seat_view.hands[0])
    return any(not effects_of(board, hand, move).loses_game for move in task.moves)
