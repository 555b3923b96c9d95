"""Replays a line in the engine's own game, which shares no state with the search."""

from regicide_engine.kernel.cards import card_value, ranks_in, total_value
from regicide_engine.kernel.constants import ALL_CARDS, DISCARD, KIND_SHIFT
from regicide_engine.kernel.intrinsics import highest
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import attack_due
from regicide_engine.kernel.state import Board, MoveList, World
from regicide_engine.kernel.world import make_move


@entry_point
def play_line(world: World, line: Array[int], legal: MoveList) -> int:
    """Returns how many moves over-paid or, stopping at an illegal one, minus its number."""
    over_payments = 0
    for made in range(len(line)):
        list_moves(world.board, world.hands[0], legal)
        if not _is_listed(line[made], legal):
            if not _pays(world, line[made]):
                return -1 - made
            over_payments += 1
        make_move(world, line[made])
    return over_payments


@compiled
def _is_listed(move: int, legal: MoveList) -> bool:
    found = False
    for place in range(legal.count):
        found |= legal.moves[place] == move
    return found


@compiled
def _pays(world: World, move: int) -> bool:
    is_discard = move & ~world.hands[0] == DISCARD << KIND_SHIFT
    return world.board.paying and is_discard and may_pay(world.board, move & ALL_CARDS)


@compiled
def may_pay(board: Board, cards: int) -> bool:
    """A1: the cards cover the attack, and without the largest they do not."""
    spare = total_value(cards) - attack_due(board)
    return cards != 0 and 0 <= spare < card_value(highest(ranks_in(cards)))
