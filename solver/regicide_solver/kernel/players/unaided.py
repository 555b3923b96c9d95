"""Entry points for model players on their own: one move, or whole games."""

from typing import Protocol

from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game
from regicide_solver.kernel.net.evaluator import Evaluator
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.styles import Styles, redraw_first, seat_players


class Unaided(Protocol):
    """A table of model players, and their scratch space."""

    evaluator: Evaluator
    styles: Styles
    seat_view: SeatView
    world: World


@entry_point
def choose_move(table: Unaided, network: Network, seed: Unsigned, seat: int) -> int:
    """The move for `table.seat_view`, in which the mover is first, of one of the seed's players."""
    view, evaluator = table.seat_view, table.evaluator
    seat_players(table.styles, seed, 0)
    redraw_first(table.styles, split_mix(seed, seat + 1))
    list_moves(view.board, view.hands[view.seat], evaluator.legal)
    return evaluator.legal.moves[model_choice(table.styles, network, view, evaluator)]


@entry_point
def count_wins(table: Unaided, network: Network, jesters: int, seed: Unsigned, games: int) -> int:
    """Plays fresh deals under the rules of `table.world`. Their seeds are 64 random bits."""
    world, wins = table.world, 0
    for game in range(games):
        world.seed = split_mix(seed, game + 1)
        shuffle_decks(world, jesters)
        start_game(world)
        seat_players(table.styles, split_mix(world.seed, -1), 0)
        play_out(table, network)
        wins += is_won(world.board)
    return wins


@compiled
def play_out(table: Unaided, network: Network) -> None:
    """Plays `table.world` to its end, with the players that `seat_players` has drawn."""
    world, view, evaluator = table.world, table.seat_view, table.evaluator
    while True:
        list_moves(world.board, world.hands[world.board.seat], evaluator.legal)
        if evaluator.legal.count == 0:
            return
        observe(world, world.board.seat, view)
        chosen = model_choice(table.styles, network, view, evaluator)
        make_move(world, evaluator.legal.moves[chosen])
