"""Positions from the games of weak players and of the solver."""

import functools
import random
from collections.abc import Callable

from benchmarks.levels.strangers import rule_of_thumb
from regicide_engine import Deal, Game, Move, Position
from regicide_solver import Levels, Limit, Objective, Options, Solver
from regicide_solver.bots import Bot
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players

NO_SEARCH = Limit(simulations=0)
CASUAL = NAMED_LEVELS["casual"]
solver = functools.cache(Solver)


def _network(position: Position, _seat: int) -> Move:
    return solver().recommend(position, limit=NO_SEARCH, top=1).recommendations[0].move


PLAYERS: dict[str, Callable[[int], Bot]] = {
    "rule of thumb": lambda _: rule_of_thumb,
    "casual": lambda seed: model_players(CASUAL, seed),
    "solver": lambda _: _network,
}


def choices(player: str, players: int, seed: int, *, blurred: bool = False) -> list[Position]:
    """Those of one game that have a choice, shuffled."""
    game, bot, seen = Game(Deal(seed), players=players), PLAYERS[player](seed), []
    while moves := game.legal_moves():
        if len(moves) > 1:
            seen.append(game.position(blurred=blurred))
        game.play(bot(game.position(), game.seat))
    return random.Random(seed).sample(seen, len(seen))


def open_position(seed: int, *, solo: bool) -> tuple[Position, Options] | None:
    """For Gold, or with casual partners: one whose best chance is from 10 to 97%, if any is."""
    options = Options(objective=Objective.GOLD) if solo else Options(levels=Levels(partners=CASUAL))
    player, players = list(PLAYERS)[seed % 3], 1 if solo else 2 + seed // 3 % 3
    for position in choices(player, players, seed):
        (best,) = solver().recommend(position, options, limit=NO_SEARCH, top=1).recommendations
        if 0.1 < best.win_probability < 0.97:
            return position, options
    return None
