"""Makes a side ready to play."""

import random
from collections.abc import Callable
from functools import partial

from regicide_engine.game import Game
from regicide_engine.house_rules import OFFICIAL, Rules
from regicide_solver.advice import Limit
from regicide_solver.arena.flat import flat_rollouts
from regicide_solver.arena.games import (
    Player,
    Result,
    Table,
    advised,
    at_random,
    forecaster,
    play_game,
)
from regicide_solver.arena.peer import load_package, peer_game
from regicide_solver.arena.plain_mcts import plain_mcts
from regicide_solver.arena.sides import Method, Side
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.solver import Solver


def games_of(
    side: Side, *, players: int, blurred: bool, levels: Levels = ADVISED, rules: Rules = OFFICIAL
) -> Callable[[int], Result]:
    """Plays the deal with a given seed. Loading is done now, untimed."""
    if side.method is Method.PEER:
        return partial(peer_game, load_package(), side.limit, players)
    told = levels if side.is_told_levels else ADVISED
    player = _player(side, players, Levels(partners=told.partners))
    player(Game(players=players).position(), side.objective, random.Random())
    table = Table(
        players=players,
        objective=side.objective,
        blurred=blurred,
        rules=rules,
        levels=levels,
        # The network's values say too little of other players' luck to be worth taking out.
        weighs_luck=levels == ADVISED and side.method.uses_network,
    )
    forecast = None
    if levels.own is not None and side.method.knows_levels:
        forecast = forecaster(Solver(weights=side.weights), _limit(side), told)
    return partial(play_game, player, table, forecast=forecast)


def _player(side: Side, players: int, levels: Levels) -> Player:
    match side.method:
        case Method.RANDOM:
            return at_random
        case Method.PLAIN_MCTS:
            return plain_mcts(side.limit)
        case Method.FLAT:
            weights = load_weights(weights_path(players, side.weights))
            return flat_rollouts(weights.network, side.limit)
    return advised(Solver(weights=side.weights), _limit(side), levels)


def _limit(side: Side) -> Limit:
    return Limit(simulations=0) if side.method is Method.NETWORK else side.limit
