"""What a move is worth to a person on their own, which also orders near-equal moves."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from regicide_engine import Game, Position
from regicide_engine.move import pack_move, unpack_move
from regicide_engine.position.view import view_of
from regicide_solver.advice import Advice
from regicide_solver.levels import NAMED_LEVELS, Levels, level_warnings, seated
from regicide_solver.network.calibration import LEAST_CHANCE
from regicide_solver.network.files import Weights
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.objectives import Task, task_for
from regicide_solver.search.pools import Pools
from regicide_solver.search.request import Request

_REGULAR = NAMED_LEVELS["regular"]
PEOPLE = Levels(own=_REGULAR, partners=_REGULAR)
_COST_OF_A_PIP = 0.0005
"""So the cheaper move wins only if a person's chance is all but the same."""
_LEAST_WEIGHT = 0.1
"""Of a person's chance beside the network's score. The scale of that score's errors is added."""


class Appeal(NamedTuple):
    overall: float
    comfort: float
    """A regular player's chance with no more hints, less a little for the cards spent."""


@dataclass(frozen=True, slots=True)
class Taste:
    position: Position
    task: Task
    weights: Weights
    level_weights: Weights
    pools: Pools

    def appeal(self, moves: Sequence[int]) -> dict[int, Appeal]:
        task = self.task
        unaided = replace(task, levels=seated(PEOPLE, task.board.players))
        with ExitStack() as loans:
            searcher = self.pools.searchers.borrow(loans)
            searcher.begin(self.level_weights.network, unaided, moves, named=0, seed=0)
            comforts = [row.prior[0] - _cost(row.move) for row in searcher.standings()]
            searcher.begin(self.weights.network, task, moves, named=0, seed=0)
            weight = searcher.noise + _LEAST_WEIGHT * task.unit
            return {
                row.move: Appeal(row.opinion + weight * comfort, comfort)
                for row, comfort in zip(searcher.standings(), comforts, strict=True)
            }

    def after(self, move: int) -> "Taste":
        """For a move that draws no card, after which the same seat goes on."""
        game = Game.sample(self.position, 0)
        game.play(unpack_move(move))
        position = game.position()
        task = task_for(view_of(position)[0], self.task.objective, self.task.levels)
        return replace(self, position=position, task=task)


def _cost(move: int) -> float:
    return _COST_OF_A_PIP * sum(card.value for card in unpack_move(move).cards)


def with_unaided(
    advice: Advice, request: Request, levels: Levels, weights: Weights, pools: Pools
) -> Advice:
    """Gives each listed move its chance at these levels."""
    moves = [pack_move(each.move) for each in advice.recommendations]
    chances = _chances(request, levels, moves, weights, pools)
    # A table that takes less advice cannot do better, whatever the two networks make of it.
    is_weaker = request.levels.own is None and request.levels.partners in (None, levels.partners)
    listed = []
    for move, each in zip(moves, advice.recommendations, strict=True):
        most = each.win_probability if is_weaker else 1.0
        listed.append(replace(each, unaided_probability=min(chances.get(move, 0.0), most)))
    warnings = tuple(dict.fromkeys((*advice.warnings, *level_warnings(levels))))
    return replace(advice, recommendations=tuple(listed), warnings=warnings)


def _chances(
    request: Request, levels: Levels, moves: list[int], weights: Weights, pools: Pools
) -> dict[int, float]:
    """Without the moves that forfeit the objective."""
    task = task_for(request.view, request.options.objective, levels)
    moves = [move for move in moves if move != FLIP or FLIP in task.moves]
    if task.objective is not task.asked or not moves:
        return {}
    with ExitStack() as loans:
        searcher = pools.searchers.borrow(loans)
        searcher.begin(weights.network, task, moves, named=0, seed=0)
        return {
            row.move: chance if row.ends_game else min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)
            for row in searcher.standings()
            for chance in [row.prior[0]]
        }
