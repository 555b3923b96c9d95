"""Which of some nearly equal moves suits a person. It is the same in every run."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from regicide_engine import Game, Position
from regicide_engine.move import unpack_move
from regicide_engine.position.view import view_of
from regicide_solver.levels import NAMED_LEVELS, Levels, seated
from regicide_solver.network.files import Weights
from regicide_solver.search.objectives import Task, task_for
from regicide_solver.search.pools import Pools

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
