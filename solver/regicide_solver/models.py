"""Model players, who stand for people of a given level. Each sees only its own position."""

import threading

from regicide_engine import Move, Position
from regicide_engine.kernel.records import new
from regicide_engine.move import unpack_move
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.bots import Bot
from regicide_solver.kernel.players.unaided import Unaided, choose_move
from regicide_solver.levels import Levels, step_of
from regicide_solver.network.skills import judgement, set_levels


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.table: Unaided = new(Unaided)


_scratch = _Scratch()


def table_at(players: int, levels: Levels) -> Unaided:
    """This thread's scratch table, set to these levels."""
    table = _scratch.table
    goal = table.evaluator.goal
    goal.own_level, goal.partner_level = step_of(levels.own), step_of(levels.partners)
    goal.for_medals = goal.is_thrifty = False
    set_levels(table.styles, players, levels)
    return table


def model_players(level: float, seed: int) -> Bot:
    """The seed draws their kind, and each seat's leanings."""
    levels = Levels(own=level, partners=level)

    def choose(position: Position, seat: int) -> Move:
        view = view_of(position)[0]
        table = table_at(view.players, levels)
        table.seat_view = pack_view(view)
        return unpack_move(choose_move(table, judgement(view.players), seed, seat))

    return choose
