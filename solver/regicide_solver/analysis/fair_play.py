"""Fair play: games of one starting order, with fresh Hearts shuffles and no peeking."""

import functools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from regicide_engine import Card
from regicide_engine.deal import Deal
from regicide_engine.game import Game
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import World
from regicide_solver.advice import Limit, Objective
from regicide_solver.analysis.results import Budget, Conditions, Games, Medal
from regicide_solver.kernel.analysis.fair import FREE_CHOICE, Series, play_fairly, shuffle_seed
from regicide_solver.kernel.net.evaluator import LEANINGS_ROW
from regicide_solver.kernel.net.layers import FIRST_LAYER_SCALE
from regicide_solver.kernel.net.sizes import WIDE
from regicide_solver.levels import Levels
from regicide_solver.network.skills import judgement, set_levels
from regicide_solver.solver import Solver

_GOLD = len(Medal)
"""In medal points."""
_VARIED_PLAYERS, _SHAKE = 1024, 0.1
"""The second is the spread of what a player adds to each unit of the network's first layer."""
_DANGER_WEIGHT = 0.2
_FIRST_TELLING_ENEMY = 5
"""Before it, the network has seen too little of the deal."""
_WHOLE_GAME = 1 << 16
_SLICE_GAMES = 8
"""Two or three milliseconds."""


@dataclass(slots=True)
class Tally:
    """How the games so far ended."""

    wins: list[int] = field(default_factory=lambda: [0] * len(Medal))
    """By Jesters flipped."""
    losses: list[int] = field(default_factory=lambda: [0] * ENEMIES)
    """By enemies defeated."""
    gold_lost_to: list[int] = field(default_factory=lambda: [0] * (ENEMIES + 1))
    """Likewise. The last is of games that kept it."""
    hardships: list[float] = field(default_factory=list)
    """Of each game that a network played."""

    @property
    def games(self) -> int:
        return sum(self.gold_lost_to)

    def add(self, defeated: int, jesters_used: int, gold_lost_to: int) -> None:
        self.gold_lost_to[gold_lost_to] += 1
        if defeated == ENEMIES:
            self.wins[jesters_used] += 1
        else:
            self.losses[defeated] += 1

    def against(self, castle: Sequence[Card]) -> Games:
        gold, silver, bronze = self.wins
        return Games(gold=gold, silver=silver, bronze=bronze, losses=by_enemy(castle, self.losses))


def by_enemy(castle: Sequence[Card], counts: Sequence[int]) -> tuple[tuple[Card, int], ...]:
    return tuple(pair for pair in zip(castle, counts, strict=False) if pair[1])


def network_games(
    start: World, blurred: bool, games: int, tally: Tally, first_move: int = FREE_CHOICE
) -> Iterator[None]:
    """Plays in compiled code, by varied networks with no search. Pauses before each slice."""
    series: Series = new(Series)
    series.blurred, series.first_move = blurred, first_move
    leanings = np.asarray(series.evaluator.shared_sums)[LEANINGS_ROW, 0]
    for game in range(games):
        if game % _SLICE_GAMES == 0:
            yield
        leanings[:] = _leanings()[game % _VARIED_PLAYERS]
        play_fairly(series, judgement(1), start, game, _WHOLE_GAME)
        tally.add(series.world.board.defeated, series.jesters_used, series.gold_lost_to)
        tally.hardships.append(_hardship(series))


@functools.cache
def _leanings() -> NDArray[np.int16]:
    """With these, networks play about as well as the shipped one, but do not all make its slips."""
    dice = np.random.RandomState(0)  # Its stream is the same in every release of NumPy.
    return dice.normal(0, _SHAKE * FIRST_LAYER_SCALE, (_VARIED_PLAYERS, WIDE)).astype(np.int16)


def _hardship(series: Series) -> float:
    """The medal points missed: those that the game ended without, and those in danger on the way.

    Most games end in Gold, so the result alone would leave easy deals tied.
    """
    result = _GOLD - series.jesters_used if series.world.board.defeated == ENEMIES else 0
    hoped = fmean(series.prospects[_FIRST_TELLING_ENEMY:])
    return float(_GOLD - result + _DANGER_WEIGHT * (result - hoped))


def unaided_games(
    start: World, blurred: bool, level: float, games: int, tally: Tally
) -> Iterator[None]:
    """Each is played by another model player of the level."""
    series: Series = new(Series)
    series.blurred = blurred
    set_levels(series.styles, 1, Levels(own=level))
    for game in range(games):
        if game % _SLICE_GAMES == 0:
            yield
        play_fairly(series, judgement(1), start, game, _WHOLE_GAME)
        tally.add(series.world.board.defeated, series.jesters_used, series.gold_lost_to)


def searched_games(
    solver: Solver,
    deal: Deal,
    conditions: Conditions,
    budget: Budget,
    should_stop: Callable[[], bool],
    tally: Tally,
) -> Iterator[None]:
    """Plays the same shuffles by the hints that a client would get. Pauses before each move.

    `deal` must be spelt out. The caller must not go on once `should_stop` has said so.
    """
    limit = Limit(simulations=budget.fair_simulations)
    dice = random.Random(f"fair play of deal {deal.seed}")
    for number in range(budget.fair_games):
        shuffles = shuffle_seed(deal.seed, number)
        game, gold_lost_to = Game(replace(deal, seed=shuffles), rules=conditions.rules), 0
        while moves := game.legal_moves():
            if len(moves) > 1:
                advice = solver.recommend(
                    game.position(blurred=conditions.blurred),
                    limit=limit,
                    top=1,
                    is_complete=True,
                    objective=Objective.BEST_MEDAL,
                    seed=dice.getrandbits(64),
                    should_stop=should_stop,
                )
                moves = (advice.recommendations[0].move,)
            yield
            game.play(moves[0])
            gold_lost_to = gold_lost_to if game.jesters_used else game.enemies_defeated
        tally.add(game.enemies_defeated, game.jesters_used, gold_lost_to)
