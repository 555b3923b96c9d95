"""Fair play: games of one starting order, with fresh Hearts shuffles and no peeking."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from regicide_engine.deal import Deal
from regicide_engine.game import Game
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import World
from regicide_solver.advice import Limit, Objective
from regicide_solver.analysis.kernel.fair import Series, advance_series, shuffle_seed
from regicide_solver.analysis.results import Budget, Medal
from regicide_solver.kernel.net.layers import Network

if TYPE_CHECKING:
    from regicide_solver.solver import Solver

_SLICE_MOVES = 400
"""Two or three milliseconds."""


@dataclass(slots=True)
class Tally:
    """How the games so far ended."""

    wins: list[int] = field(default_factory=lambda: [0] * len(Medal))
    """By Jesters flipped."""
    losses: list[int] = field(default_factory=lambda: [0] * ENEMIES)
    """By enemies defeated."""

    @property
    def games(self) -> int:
        return sum(self.wins) + sum(self.losses)


def network_games(network: Network, start: World, games: int, tally: Tally) -> Iterator[None]:
    """Plays in compiled code, with the network alone. Pauses before each slice."""
    series: Series = new(Series)
    while series.games < games:
        yield
        advance_series(series, network, start, games, _SLICE_MOVES)
        tally.wins = np.asarray(series.wins).tolist()
        tally.losses = np.asarray(series.losses).tolist()


def searched_games(
    solver: "Solver", deal: Deal, budget: Budget, should_stop: Callable[[], bool], tally: Tally
) -> Iterator[None]:
    """Plays the same shuffles by the hints that a client would get. Pauses before each move.

    `deal` must be spelt out. The caller must not go on once `should_stop` has said so.
    """
    limit = Limit(simulations=budget.fair_simulations)
    dice = random.Random(f"fair play of deal {deal.seed}")
    for number in range(budget.fair_games):
        game = Game(replace(deal, seed=int(shuffle_seed(np.uint64(deal.seed), number))))
        while moves := game.legal_moves():
            if len(moves) > 1:
                advice = solver.recommend(
                    game.position(),
                    limit=limit,
                    top=1,
                    objective=Objective.BEST_MEDAL,
                    seed=dice.getrandbits(64),
                    should_stop=should_stop,
                )
                moves = (advice.recommendations[0].move,)
            yield
            game.play(moves[0])
        if game.is_won:
            tally.wins[game.jesters_used] += 1
        else:
            tally.losses[game.enemies_defeated] += 1
