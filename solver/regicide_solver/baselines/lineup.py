"""Makes a side ready to play."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from regicide_engine.game import Game
from regicide_solver.advice import Limit
from regicide_solver.arena import Player, Result, Table, advised, at_random, play_game
from regicide_solver.baselines.flat import flat_rollouts
from regicide_solver.baselines.peer import load_package, peer_game
from regicide_solver.baselines.plain_mcts import plain_mcts
from regicide_solver.sides import Method, Side
from regicide_solver.solver import Solver
from regicide_solver.weightfile import SHIPPED, file_name, load_weights


def games_of(side: Side, *, players: int, blurred: bool) -> Callable[[int], Result]:
    """Plays the deal with a given seed. Loading and compiling are done now, untimed."""
    if side.method is Method.PEER:
        return partial(peer_game, load_package(), side.limit, players)
    player = _player(side, players)
    player(Game(players=players).position(), side.objective, random.Random())
    return partial(
        play_game, player, Table(players=players, objective=side.objective, blurred=blurred)
    )


def _player(side: Side, players: int) -> Player:
    match side.method:
        case Method.RANDOM:
            return at_random
        case Method.PLAIN_MCTS:
            return plain_mcts(side.limit)
        case Method.FLAT:
            weights = load_weights(Path(side.weights or SHIPPED) / file_name(players))
            return flat_rollouts(weights.network, side.limit)
        case Method.NETWORK:
            return advised(Solver(weights=side.weights), Limit(simulations=0))
    return advised(Solver(weights=side.weights), side.limit)
