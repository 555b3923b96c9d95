"""Plays seeded games, giving each seat only the position that a client would send."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from regicide_engine import Position, Rules
from regicide_engine.deal import Deal
from regicide_engine.game import Game, world_of
from regicide_engine.kernel.constants import MAX_JESTERS
from regicide_engine.kernel.entry import play_move
from regicide_engine.kernel.records import new
from regicide_engine.move import Move
from regicide_engine.position.legality import checked_move
from regicide_solver.advice import Advice, Limit, Medals, Objective
from regicide_solver.arena.own_bot import OwnBot
from regicide_solver.bots import Bot
from regicide_solver.kernel.arena.luck import Scales, luck_of_deal, luck_of_move
from regicide_solver.levels import ADVISED, Levels, step_of
from regicide_solver.models import model_players
from regicide_solver.network.skills import strongest, yardstick
from regicide_solver.search.objectives import FLIPS_ALLOWED
from regicide_solver.solver import Solver

GOLD_POINTS = 3
_WORLDS, _WORLDS_AT_A_LEVEL = 32, 4
"""Other shuffles that each draw is compared with. A quick bot should not wait for its luck."""

Player = Callable[[Position, Objective, random.Random], Move | Advice]
"""Gives a move, or advice whose first move is to be made."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """The kind of game to play."""

    players: int = 1
    objective: Objective = Objective.WIN
    blurred: bool = False
    rules: Rules = Rules()
    levels: Levels = ADVISED
    """The first seat's, and the others'. A seat with a level is played by `people`."""
    people: Callable[[float, int], Bot] = model_players
    """From a level and the deal's seed."""
    weighs_luck: bool = False
    luck_levels: Levels = ADVISED
    """Of the players by whose chances the luck is weighed."""
    keeps_moves: bool = False


@dataclass(frozen=True, slots=True)
class Promise:
    """The chances given at one decision."""

    chance: float
    medals: Medals | None
    enemies_defeated: int
    simulations: int
    luck_so_far: float = 0.0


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
    """Those made before the objective was forfeited."""
    luck: float | None = None
    """What the cards added to the chance of `won`, if that was weighed."""
    moves: tuple[Move, ...] = ()
    """Every seat's, if the table keeps them."""

    @property
    def adjusted(self) -> float:
        """The result with the luck of the cards taken out."""
        return self.won - (self.luck or 0.0)


Forecaster = Callable[[Position, Objective, random.Random, Move], Advice]
"""Gives the chance of a move that someone else chose."""


def advised(solver: Solver, limit: Limit, levels: Levels = ADVISED) -> Player:
    """A player who always takes the solver's best move for these levels."""

    def choose(position: Position, objective: Objective, dice: random.Random) -> Advice:
        seed = dice.getrandbits(64)
        return solver.recommend(
            position,
            limit=limit,
            top=1,
            objective=objective,
            levels=levels,
            seed=seed,
            is_complete=True,
        )

    return choose


def forecaster(solver: Solver, limit: Limit, levels: Levels) -> Forecaster:
    """The solver, as it watches a table of these levels."""

    def forecast(position: Position, aim: Objective, dice: random.Random, move: Move) -> Advice:
        seed = dice.getrandbits(64)
        return solver.recommend(
            position,
            limit=limit,
            objective=aim,
            moves=(move,),
            levels=levels,
            seed=seed,
            is_complete=True,
        )

    return forecast


def at_random(position: Position, _: Objective, dice: random.Random) -> Move:
    """A player who takes any legal move."""
    return dice.choice(Game.sample(position, 0).legal_moves())


def play_game(
    player: Player | OwnBot, table: Table, seed: int, forecast: Forecaster | None = None
) -> Result:
    """Plays the deal with this seed to its end, for a lesser medal if the objective is forfeited.

    A move that has no alternative is made without asking the player. With levels, only the first
    seat's promises count; if it has a level itself, they come from `forecast`.
    """
    game = Game(Deal(seed), players=table.players, rules=table.rules)
    dice = random.Random(f"the player of deal {seed}")
    flips_allowed = FLIPS_ALLOWED.get(table.objective, MAX_JESTERS)
    levels = table.levels.own, table.levels.partners
    own, partners = (None if level is None else table.people(level, seed) for level in levels)
    promises, made, decisions, seconds = [], [], 0, 0.0
    luck = _Luck(game, table, seed, flips_allowed) if table.weighs_luck else None
    world, board = world_of(game), world_of(game).board
    while moves := game.legal_moves():
        choice: Move | Advice = moves[0]
        if len(moves) > 1:
            position, started = game.position(blurred=table.blurred), time.perf_counter()
            if (person := partners if game.seat else own) is None:
                if isinstance(player, OwnBot):
                    choice = player.move(position, moves, seed)
                else:
                    choice = player(position, table.objective, dice)
                decisions, seconds = decisions + 1, seconds + time.perf_counter() - started
            else:
                choice = person(position, game.seat)
                if forecast and not game.seat:
                    choice = forecast(position, table.objective, dice, choice)
        if isinstance(choice, Advice):
            if game.jesters_used <= flips_allowed and (table.levels == ADVISED or not game.seat):
                promises.append(_promise(choice, game, luck.total if luck else 0.0))
            choice = choice.recommendations[0].move
        packed = checked_move(choice, board, world.hands[board.seat])
        if luck:
            luck.add(packed)
        play_move(world, packed)
        made.append(choice)
    return Result(
        won=game.is_won and game.jesters_used <= flips_allowed,
        medal_points=GOLD_POINTS - game.jesters_used if game.is_won and table.players == 1 else 0,
        enemies_defeated=game.enemies_defeated,
        decisions=decisions,
        seconds=seconds,
        promises=tuple(promises),
        luck=luck.total if luck else None,
        moves=tuple(made) if table.keeps_moves else (),
    )


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.scales: Scales = new(Scales)


_scratch = _Scratch()


class _Luck:
    """Weighed by a shipped network and by dice of its own, so that both sides get the same."""

    def __init__(self, game: Game, table: Table, seed: int, flips_allowed: int) -> None:
        scales = _scratch.scales
        scales.draws = 0
        scales.seed = random.Random(f"the luck of deal {seed}").getrandbits(64)
        scales.jesters_held_back = max(0, world_of(game).board.jesters_left - flips_allowed)
        goal, levels = scales.evaluator.goal, table.luck_levels
        goal.own_level, goal.partner_level = step_of(levels.own), step_of(levels.partners)
        scales.worlds = _WORLDS if levels == ADVISED else _WORLDS_AT_A_LEVEL
        network = strongest if levels == ADVISED else yardstick
        self._weighed = scales, network(table.players), world_of(game)
        self.total = luck_of_deal(*self._weighed, table.rules.jesters_for(table.players))

    def add(self, packed: int) -> None:
        """Before the move is made."""
        self.total += luck_of_move(*self._weighed, packed)


def _promise(advice: Advice, game: Game, luck: float) -> Promise:
    best, simulations = advice.recommendations[0], advice.stats.simulations
    return Promise(best.win_probability, best.medals, game.enemies_defeated, simulations, luck)
