"""Games of one starting order, in which each move is chosen from the player's view."""

from typing import Annotated, Protocol

from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import add_top_layer, lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import Evaluator, value_moves
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import SHARE_BEATEN, Network
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.styles import Styles, seat_players

FREE_CHOICE = 0
"""As a first move. No move is packed as this."""


class Series(Protocol):
    """Who plays, and the latest game. In a zeroed record the network plays, with a full view."""

    evaluator: Evaluator
    styles: Styles  # if in use, model players play
    blurred: bool
    first_move: int
    seat_view: SeatView
    world: World
    move: int  # the last one made
    jesters_used: int
    gold_lost_to: int  # the enemies defeated before the first flip or the defeat, or ENEMIES
    prospects: Annotated[Array[float], float, ENEMIES]  # the medal points expected at each enemy


@entry_point
def shuffle_seed(seed: Unsigned, game: int) -> Unsigned:
    """The seed of a fair game's Hearts shuffles. The deal's own use only positive steps."""
    return split_mix(seed, -1 - game)


@entry_point
def play_fairly(series: Series, network: Network, start: World, game: int, moves: int) -> None:
    """Plays the game of this number to its end, or for so many moves."""
    world, board, legal = series.world, series.world.board, series.evaluator.legal
    _begin(series, start, game)
    for made in range(moves):
        list_moves(board, world.hands[0], legal)
        if legal.count == 0:
            return
        if series.blurred:
            _blur(world)
        observe(world, 0, series.seat_view)
        is_given = made == 0 and series.first_move != FREE_CHOICE
        series.move = series.first_move if is_given else _choose(series, network)
        make_move(world, series.move)
        series.jesters_used = start.board.jesters_left - board.jesters_left
        if series.jesters_used == 0:
            series.gold_lost_to = board.defeated


@compiled
def _begin(series: Series, start: World, game: int) -> None:
    copy_record(series.world, start)
    series.world.seed = shuffle_seed(start.seed, game)
    series.jesters_used = series.gold_lost_to = 0
    for enemy in range(ENEMIES):
        series.prospects[enemy] = 0.0
    aim(series.evaluator.goal, not series.styles.in_use)
    if series.styles.in_use:
        seat_players(series.styles, split_mix(series.world.seed, -1), 0)


@compiled
def _blur(world: World) -> None:
    """Leaves the piles' sizes, and not even the tavern's layers."""
    lose_track(world)
    world.layers.count = 0
    if world.board.tavern_size:
        add_top_layer(world.layers, world.board.tavern_size, 0)


@compiled
def _choose(series: Series, network: Network) -> int:
    """It does not look at `series.world`, so it cannot peek."""
    view, evaluator = series.seat_view, series.evaluator
    if series.styles.in_use:
        return evaluator.legal.moves[model_choice(series.styles, network, view, evaluator)]
    best, points = value_moves(network, view, evaluator), 0.0
    for spare_jesters in range(SHARE_BEATEN):
        points += evaluator.estimates[best, spare_jesters]
    series.prospects[view.board.defeated] = points
    return evaluator.legal.moves[best]
