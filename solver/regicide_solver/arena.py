"""Plays seeded games, giving each seat only the position that a client would send."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from regicide_engine.deal import Deal
from regicide_engine.game import Game
from regicide_engine.move import Move
from regicide_engine.position import Position, Rules
from regicide_solver.advice import Limit, Objective
from regicide_solver.objectives import FLIPS_ALLOWED
from regicide_solver.solver import Solver

_GOLD_POINTS = 3

Player = Callable[[Position, Objective, random.Random], tuple[Move, float | None]]
"""Gives a move and, if it makes one, its promise of the chance to win."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """The kind of game to play."""

    players: int = 1
    objective: Objective = Objective.WIN
    blurred: bool = False
    rules: Rules = Rules()


@dataclass(frozen=True, slots=True)
class Promise:
    """The chance given at one decision."""

    chance: float
    enemies_defeated: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """One game."""

    won: bool
    """The objective was reached."""
    medal_points: int
    """3, 2 or 1 for a solo Gold, Silver or Bronze."""
    enemies_defeated: int
    decisions: int
    seconds: float
    """Spent on the decisions."""
    promises: tuple[Promise, ...]


def advised(solver: Solver, limit: Limit) -> Player:
    """A player who always takes the solver's best move."""

    def choose(position: Position, objective: Objective, dice: random.Random) -> tuple[Move, float]:
        seed = dice.getrandbits(64)
        advice = solver.recommend(position, limit=limit, top=1, objective=objective, seed=seed)
        return advice.recommendations[0].move, advice.recommendations[0].win_probability

    return choose


def at_random(position: Position, _: Objective, dice: random.Random) -> tuple[Move, None]:
    """A player who takes any legal move."""
    return dice.choice(Game.sample(position, 0).legal_moves()), None


def play_game(player: Player, table: Table, seed: int) -> Result:
    """Plays the deal with this seed until it ends or its objective is forfeited.

    A move that has no alternative is made without asking the player.
    """
    game = Game(Deal(seed), players=table.players, rules=table.rules)
    dice = random.Random(f"the player of deal {seed}")
    flips_allowed = FLIPS_ALLOWED.get(table.objective, _GOLD_POINTS)
    promises, decisions, seconds = [], 0, 0.0
    while game.jesters_used <= flips_allowed and (moves := game.legal_moves()):
        move = moves[0]
        if len(moves) > 1:
            position, started = game.position(blurred=table.blurred), time.perf_counter()
            move, chance = player(position, table.objective, dice)
            decisions, seconds = decisions + 1, seconds + time.perf_counter() - started
            if chance is not None:
                promises.append(Promise(chance, game.enemies_defeated))
        game.play(move)
    return Result(
        won=game.is_won,
        medal_points=_GOLD_POINTS - game.jesters_used if game.is_won and table.players == 1 else 0,
        enemies_defeated=game.enemies_defeated,
        decisions=decisions,
        seconds=seconds,
        promises=tuple(promises),
    )
