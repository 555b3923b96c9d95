"""What an objective means for the search. A medal is a win with fewer Jesters to spend (J4)."""

from dataclasses import dataclass, field

from regicide_engine.checks import checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import Board, SeatView
from regicide_engine.position.packing import effects_of, pack_view
from regicide_engine.position.view import View
from regicide_solver.advice import Objective
from regicide_solver.kernel.net.goal import TIE_BREAK
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.search.candidates import FLIP, candidate_moves

FLIPS_ALLOWED = {Objective.GOLD: 0, Objective.SILVER: 1}
NEXT_BEST = {Objective.GOLD: Objective.SILVER, Objective.SILVER: Objective.WIN}
_AIMS = {Objective.GOLD: "Gold", Objective.SILVER: "Silver", Objective.WIN: "any win"}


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
    levels: Levels = ADVISED
    for_medals: bool = field(init=False)
    """Whether a Jester kept is worth as much as the win."""
    is_thrifty: bool = field(init=False)
    """Whether a Jester kept only breaks ties between chances to win."""

    def __post_init__(self) -> None:
        self.for_medals = self.objective is Objective.BEST_MEDAL
        spendable = self.board.jesters_left - self.jesters_held_back
        self.is_thrifty = bool(spendable and not self.for_medals)

    def needs_a_flip(self, move: int) -> bool:
        """Whether the move would lose at once with no Jester left."""
        bare: Board = new(Board, self.board)
        bare.jesters_left = 0
        return move == FLIP or effects_of(bare, int(self.seat_view.hands[0]), move).loses_game

    @property
    def unit(self) -> float:
        """The score of the chance that tells most moves apart."""
        return TIE_BREAK if self.is_thrifty else 1.0

    @property
    def jester_worth(self) -> float:
        """Of each one kept, where the win is worth 1."""
        return 1.0 if self.for_medals else TIE_BREAK * self.is_thrifty


def check_objective(objective: Objective, players: int) -> None:
    """Raises `InputError` unless a table of this size can play for the objective."""
    if checked_type(objective, "objective", Objective) is not Objective.WIN and players > 1:
        raise InputError("objective", f"{objective.value} is for solo games only")


def task_for(
    view: View, asked: Objective, levels: Levels = ADVISED, *, cp_sat: bool = False
) -> Task:
    """The search that serves the objective."""
    whole, objective = pack_view(view), asked
    while objective in FLIPS_ALLOWED:
        spendable = FLIPS_ALLOWED[objective] - (view.jesters - view.jesters_left)
        if spendable >= view.jesters_left:
            break
        if spendable >= 0:
            thrifty: SeatView = new(SeatView, whole)
            board, hand = thrifty.board, view.hands[0]
            board.jesters_left = spendable
            moves = candidate_moves(thrifty, cp_sat=cp_sat)
            if not all(effects_of(board, hand, move).loses_game for move in moves):
                held_back = view.jesters_left - spendable
                return Task(asked, objective, whole.board, thrifty, moves, held_back, levels)
        objective = NEXT_BEST[objective]
    moves = candidate_moves(whole, cp_sat=cp_sat)
    return Task(asked, objective, whole.board, whole, moves, 0, levels)


def caveats(asked: Objective, pursued: Objective) -> list[str]:
    """What a reader of the percentages should know."""
    if asked is pursued:
        return []
    if pursued is Objective.BEST_MEDAL:
        return [f"{_AIMS[asked]} is all but gone, so the advice plays for the best medal."]
    return [
        f"{_AIMS[asked]} is out of reach, so its chance is 0; "
        f"the advice plays for {_AIMS[pursued]}."
    ]
