from dataclasses import replace

from regicide_engine import Deal, Game, Position
from regicide_solver import Limit

EVERY_MOVE = 2000


def ask(solver, position, simulations=120, **options):
    """Repeatable advice, with the elapsed time left out so that two answers can be compared."""
    if isinstance(position, str):
        position = Position.parse(position)
    options = {"limit": Limit(simulations=simulations), "seed": 1, **options}
    advice = solver.recommend(position, **options)
    return replace(advice, stats=replace(advice.stats, elapsed_millis=0))


def best(solver, position, **options):
    return ask(solver, position, **options).recommendations[0]


def turns(solver, seed, players, **options):
    """Yields the game before each move that the network makes in it."""
    game = Game(Deal(seed), players=players, **options)
    while not game.is_over:
        yield game
        game.play(best(solver, game.position(), simulations=0, top=1).move)
