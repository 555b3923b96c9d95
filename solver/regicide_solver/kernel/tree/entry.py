"""The search's entry point. Its two jobs share one copy of the network's code."""

from regicide_engine.kernel.native import entry_point
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.tree.followup import choose_discard
from regicide_solver.kernel.tree.nodes import NO_MOVE, Node
from regicide_solver.kernel.tree.search import advance_search
from regicide_solver.kernel.tree.standings import Standing
from regicide_solver.kernel.tree.state import Search


@entry_point
def work_on(
    search: Search,
    nodes: Array[Node],
    network: Network,
    judgement: Network,
    standings: Array[Standing],
    pause_at: int,
    stop_at: int,
    pay_after: int,
) -> int:
    """`choose_discard` if there is a move to pay after, or else `advance_search`."""
    if pay_after != NO_MOVE:
        return choose_discard(search, network, pay_after)
    return int(advance_search(search, nodes, network, judgement, standings, pause_at, stop_at))
