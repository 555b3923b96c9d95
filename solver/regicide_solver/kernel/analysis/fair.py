"""Games of one starting order, in which each move is chosen from the mover's view."""

from typing import Protocol

from regicide_engine.kernel.constants import ENEMIES, SUITS
from regicide_engine.kernel.intrinsics import copy_record, unsigned
from regicide_engine.kernel.knowledge import add_top_layer, lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.analysis.quick import QuickPlayer, quick_choice
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.styles import Styles, seat_players

FREE_CHOICE = 0
"""As a first move. No move is packed as this."""
_FIRST_KING = ENEMIES - SUITS


class Series(Protocol):
    """Who plays, and the latest game. In a zeroed record the quick player has a full view."""

    player: QuickPlayer
    styles: Styles  # if in use, model players play instead
    blurred: bool
    stops_at_kings: bool
    first_move: int
    seat_view: SeatView
    world: World
    move: int  # the last one made
    jesters_used: int
    gold_lost_to: int  # the enemies defeated before the first flip or the defeat, or ENEMIES
    met_kings: bool
    hope: float  # the points expected at the first King: one for a win, and one for each Jester


@entry_point
def shuffle_seed(seed: Unsigned, game: int) -> Unsigned:
    """The seed of a fair game's Hearts shuffles. The deal's own use only positive steps."""
    return split_mix(seed, -1 - game)


@entry_point
def play_fairly(series: Series, network: Network, start: World, game: int, moves: int) -> None:
    """Plays the game of this number to its end, or for so many moves."""
    world, board, legal = series.world, series.world.board, series.player.evaluator.legal
    _begin(series, start, game)
    for made in range(moves):
        list_moves(board, world.hands[board.seat], legal)
        if legal.count == 0 or (series.met_kings and series.stops_at_kings):
            return
        if series.blurred:
            _blur(world)
        observe(world, board.seat, series.seat_view)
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
    series.player.dice.seed, series.player.dice.rolls = split_mix(unsigned(0), game), 0
    series.player.is_careful = game % 2 == 0  # Two kinds of player tell more than either.
    series.jesters_used = series.gold_lost_to = 0
    series.met_kings, series.hope = False, 0.0
    aim(series.player.evaluator.goal, start.board.players == 1 and not series.styles.in_use)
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
    view, evaluator = series.seat_view, series.player.evaluator
    if series.styles.in_use:
        return evaluator.legal.moves[model_choice(series.styles, network, view, evaluator)]
    move = quick_choice(series.player, network, view)
    if view.board.defeated >= _FIRST_KING and not series.met_kings:
        series.met_kings, series.hope = True, series.player.opinion.points
    return move
