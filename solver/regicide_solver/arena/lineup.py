"""Makes a side ready to play."""

import random
from collections.abc import Callable
from functools import partial

from regicide_engine.game import Game
from regicide_solver.advice import Limit
from regicide_solver.arena.flat import flat_rollouts
from regicide_solver.arena.games import Player, Result, Table, advised, at_random, play_game
from regicide_solver.arena.peer import load_package, peer_game
from regicide_solver.arena.plain_mcts import plain_mcts
from regicide_solver.arena.sides import Method, Side
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.solver import Solver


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
            weights = load_weights(weights_path(players, side.weights))
            return flat_rollouts(weights.network, side.limit)
        case Method.NETWORK:
            return advised(Solver(weights=side.weights), Limit(simulations=0))
    return advised(Solver(weights=side.weights), side.limit)
