"""Proves a win from the cards in hand alone.

Cards drawn on the way are ignored: a larger hand still allows every move of the line, so no hidden
card can spoil it. A line ends unproved when the turn passes or an unknown enemy comes up.
"""

from typing import Protocol

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import ALL_CLUBS, FLIP_JESTER, MAX_HAND, NO_CARD
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import advance, health_left, is_won, kind_of
from regicide_engine.kernel.state import Board, MoveList, Outcome
from regicide_solver.kernel.evaluator import name_last_of_rank

MAX_LINE = 2 * MAX_HAND + 2
"""Each move spends a card, but for a yield, which cannot follow another."""
_MAX_TRIES = 20_000
"""Enough for any hand of official size. Past it, a win goes unproved."""


class Ply(Protocol):
    """One step of the line being tried."""

    board: Board
    outcome: Outcome
    hand: int
    move: int
    tried: int
    legal: MoveList


@entry_point
def prove_win(board: Board, hand: int, move: int, line: Array[Ply]) -> int:
    """The length of a winning line that begins with `move` and is left in `line`, or else 0."""
    first = line[0]
    copy_record(first.board, board)
    first.hand, first.tried, first.legal.count = hand, 0, 1
    first.legal.moves[0] = move
    depth = 0
    for _ in range(_MAX_TRIES):
        while depth >= 0 and line[depth].tried == line[depth].legal.count:
            depth -= 1
        if depth < 0:
            break
        ply, after = line[depth], line[depth + 1]
        ply.move = ply.legal.moves[ply.tried]
        ply.tried += 1
        if kind_of(ply.move) != FLIP_JESTER:
            _step(ply, after)
            if is_won(after.board):
                return depth + 1
            if after.board.seat == board.seat and _may_win(after):
                list_moves(after.board, after.hand, after.legal)
                depth += 1
    return 0


@compiled
def _step(ply: Ply, after: Ply) -> None:
    copy_record(after.board, ply.board)
    advance(after.board, ply.move, ply.outcome)
    name_last_of_rank(after.board)
    after.hand, after.tried = ply.hand & ~ply.move, 0


@compiled
def _may_win(ply: Ply) -> bool:
    most_damage = total_value(ply.hand) * (2 if ply.hand & ALL_CLUBS else 1)
    return ply.board.enemy != NO_CARD and most_damage >= health_left(ply.board)
