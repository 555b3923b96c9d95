"""Finds the moves that win for certain near the end of a game."""

from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.records import new_array
from regicide_solver.kernel.proof import MAX_LINE, Ply, prove_win
from regicide_solver.objectives import Task

_FIRST_PROVABLE = ENEMIES - 2
"""Before the last two enemies, some enemy to come is unknown."""


def winning_lines(task: Task) -> dict[int, list[int]]:
    """For each packed move that is proved to win, a line that does it; the shortest first."""
    if task.board.defeated < _FIRST_PROVABLE:
        return {}
    plies, hand, lines = new_array(Ply, MAX_LINE + 1), int(task.seat_view.hands[0]), []
    for move in task.moves:
        if length := prove_win(task.board, hand, move, plies):
            lines.append([int(ply.move) for ply in plies[:length]])
    return {line[0]: line for line in sorted(lines, key=len)}
