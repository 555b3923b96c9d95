"""What many model players would do in one position."""

from regicide_engine.kernel.intrinsics import unsigned
from regicide_engine.kernel.native import entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.shuffle import split_mix
from regicide_solver.kernel.net.evaluator import value_moves
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.choice import choose_valued
from regicide_solver.kernel.players.styles import seat_players
from regicide_solver.kernel.players.unaided import Unaided


@entry_point
def poll_players(
    table: Unaided, network: Network, judgement: Network, extra_moves: int, choices: Array[int]
) -> None:
    """Fills `choices` with indexes into `table.evaluator.legal`, each always of the same player.

    Then `network` values those moves, and so many that follow them in the list.
    """
    view, evaluator = table.seat_view, table.evaluator
    value_moves(judgement, view, evaluator)
    for player in range(len(choices)):
        seat_players(table.styles, split_mix(unsigned(0), player + 1), view.seat)
        choices[player] = choose_valued(table.styles, view, evaluator)
    evaluator.legal.count += extra_moves
    value_moves(network, view, evaluator)
