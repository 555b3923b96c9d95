"""Makes a side ready to play."""

import random
from collections.abc import Callable
from dataclasses import replace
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
from regicide_solver.arena.own_bot import OwnBot
from regicide_solver.arena.peer import load_package, peer_game
from regicide_solver.arena.plain_mcts import plain_mcts
from regicide_solver.arena.sides import Method, Side
from regicide_solver.levels import ADVISED, NAMED_LEVELS, Levels, seated
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.solver import Solver

_BOT_LEVEL = NAMED_LEVELS["casual"]
"""A bot's luck is weighed as for such players, since the solver wins with nearly any cards."""


def games_of(
    side: Side,
    *,
    players: int,
    blurred: bool,
    levels: Levels = ADVISED,
    rules: Rules = OFFICIAL,
    keeps_moves: bool = False,
) -> Callable[[int], Result]:
    """Plays the deal with a given seed. Loading is done now, untimed."""
    if side.method is Method.PEER:
        return partial(peer_game, load_package(), side.limit, players)
    table = Table(
        players=players,
        objective=side.objective,
        blurred=blurred,
        rules=rules,
        levels=levels,
        # The network's values say too little of other players' luck to be worth taking out.
        weighs_luck=levels == ADVISED and side.method.uses_network,
        keeps_moves=keeps_moves,
    )
    if side.function:
        like = Levels(own=levels.own or _BOT_LEVEL, partners=levels.partners or _BOT_LEVEL)
        table = replace(table, weighs_luck=True, luck_levels=seated(like, players))
        return partial(_bot_game, OwnBot(side.function), table)
    told = levels if side.is_told_levels else ADVISED
    player = _player(side, players, Levels(partners=told.partners))
    player(Game(players=players).position(), side.objective, random.Random())
    forecast = None
    if levels.own is not None and side.method.knows_levels:
        forecast = forecaster(Solver(weights=side.weights), _limit(side), told)
    return partial(play_game, player, table, forecast=forecast)


def _bot_game(bot: OwnBot, table: Table, seed: int) -> Result:
    random.seed(seed)  # So that a bot that uses it fails again on the deal that an error names.
    return play_game(bot, table, seed)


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
