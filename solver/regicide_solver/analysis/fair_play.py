"""Fair play: games of one starting order, with fresh Hearts shuffles and no peeking."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from regicide_engine import Card
from regicide_engine.deal import Deal
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import World
from regicide_solver.advice import Limit, Objective
from regicide_solver.analysis.results import Budget, Conditions, Games, Medal
from regicide_solver.kernel.analysis.fair import FREE_CHOICE, Series, play_fairly, shuffle_seed
from regicide_solver.levels import Levels, seated
from regicide_solver.network.skills import judgement, set_levels, strongest
from regicide_solver.solver import Solver

_POWER = 2 / 3
_WHOLE_GAME = 1 << 16
_SLICE_GAMES = 3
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
    """Of each game that the network played, also of those that stopped at the Kings."""

    @property
    def games(self) -> int:
        return sum(self.gold_lost_to)

    def add(self, defeated: int, jesters_used: int, gold_lost_to: int) -> None:
        self.gold_lost_to[gold_lost_to] += 1
        if defeated == ENEMIES:
            self.wins[jesters_used] += 1
        else:
            self.losses[defeated] += 1

    def against(self, castle: Sequence[Card], players: int) -> Games:
        losses = by_enemy(castle, self.losses)
        if players > 1:
            return Games(gold=0, silver=0, bronze=0, losses=losses, shared_wins=sum(self.wins))
        gold, silver, bronze = self.wins
        return Games(gold=gold, silver=silver, bronze=bronze, losses=losses)


def by_enemy(castle: Sequence[Card], counts: Sequence[int]) -> tuple[tuple[Card, int], ...]:
    return tuple(pair for pair in zip(castle, counts, strict=False) if pair[1])


def network_games(
    start: World, blurred: bool, games: int, tally: Tally, first_move: int = FREE_CHOICE
) -> Iterator[None]:
    """Plays in compiled code, by the quick player. Pauses before each slice."""
    series: Series = new(Series)
    series.blurred, series.first_move = blurred, first_move
    for game in range(games):
        if game % _SLICE_GAMES == 0:
            yield
        tally.hardships.append(_hardship(series, start, game))
        tally.add(series.world.board.defeated, series.jesters_used, series.gold_lost_to)


def games_to_the_kings(start: World, blurred: bool, numbers: range) -> Iterator[float]:
    """The hardships of the games of these numbers, each played no further than that needs."""
    series: Series = new(Series)
    series.blurred, series.stops_at_kings = blurred, True
    return (_hardship(series, start, game) for game in numbers)


def _hardship(series: Series, start: World, game: int) -> float:
    """Plays a game, and gives a root of the points that the network expects it to miss.

    It is asked at the first King. By then the deal's own order has run out, and the rest is the
    luck of the shuffles. Results would leave most deals tied, and the root keeps a rare bad game
    from outweighing the others.
    """
    play_fairly(series, strongest(start.board.players), start, game, _WHOLE_GAME)
    return float(max(1 + start.board.jesters_left - series.hope, 0.0) ** _POWER)


def unaided_games(
    start: World, blurred: bool, level: float, games: int, tally: Tally
) -> Iterator[None]:
    """Each is played by another table of model players of the level."""
    series: Series = new(Series)
    series.blurred, players = blurred, start.board.players
    set_levels(series.styles, players, seated(Levels(own=level, partners=level), players))
    for game in range(games):
        if game % _SLICE_GAMES == 0:
            yield
        play_fairly(series, judgement(players), start, game, _WHOLE_GAME)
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
    objective = Objective.BEST_MEDAL if conditions.players == 1 else Objective.WIN
    dice = random.Random(f"fair play of deal {deal.seed}")
    for number in range(budget.fair_games):
        shuffles = shuffle_seed(deal.seed, number)
        game, gold_lost_to = conditions.game_of(replace(deal, seed=shuffles)), 0
        while moves := game.legal_moves():
            if len(moves) > 1:
                advice = solver.recommend(
                    game.position(blurred=conditions.blurred),
                    limit=limit,
                    top=1,
                    is_complete=True,
                    objective=objective,
                    seed=dice.getrandbits(64),
                    should_stop=should_stop,
                )
                moves = (advice.recommendations[0].move,)
            yield
            game.play(moves[0])
            gold_lost_to = gold_lost_to if game.jesters_used else game.enemies_defeated
        tally.add(game.enemies_defeated, game.jesters_used, gold_lost_to)
