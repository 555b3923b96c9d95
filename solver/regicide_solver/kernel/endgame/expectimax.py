"""Expectimax over what the player knows, which gives each move proved bounds on its worth.

A chance event with at most `width` outcomes is gone through in full. The cards of a wider one stay
unknown and are never played. A win without them is still a win, so the lower bound holds; the upper
bound gives up at a hand that has one. Where the bounds meet, the value is exact.

The stack is explicit, so that the work can pause.
"""

from ctypes import c_int8
from typing import Annotated, Protocol

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ENEMIES,
    KIND_SHIFT,
    MAX_MOVES,
)
from regicide_engine.kernel.intrinsics import copy_record, count, signed
from regicide_engine.kernel.moves import add_spare_payments, list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.rules import attack_due, health_left, is_won, powerless_cards
from regicide_engine.kernel.state import Board, MoveList, SeatView
from regicide_solver.kernel.endgame.chance import (
    UNKNOWN_CARDS,
    Pending,
    begin_move,
    cards_at,
    is_settled,
    next_event,
    next_subset,
    settle_event,
    subsets,
)
from regicide_solver.kernel.net.reach import kill_options
from regicide_solver.kernel.tree.nodes import key_of
from regicide_solver.kernel.tree.standings import NO_REPLY

MAX_DEPTH = 96
NOTES = 1 << 15
"""A power of two."""
TOLERANCE = 1e-12


class Bounds(Protocol):
    """What a position is worth: its chance of a win, plus the worth of the Jesters kept."""

    low: float
    high: float
    win: float  # these three are of the play that gets `low`
    win_keeping_one: float
    win_keeping_two: float
    reply: int  # the next move of that play


class Frame(Protocol):
    """A decision or a chance event on the stack. An event's bounds are sums until it is left."""

    pending: Pending
    bounds: Bounds
    branches: int
    tried: int
    is_event: bool
    is_unforeseen: bool  # a partner may take any of these moves
    pool: int  # an event's cards
    places: int  # the next subset of them
    key: Unsigned  # a decision's
    legal: MoveList


class Note(Protocol):
    """The bounds of a decision that was met before."""

    key: Unsigned
    sweep: int
    bounds: Bounds


class Endgame(Protocol):
    """The state of one analysis, but for its arrays of records."""

    jester_worth: float  # of each one kept, where the win is worth 1
    open_table: bool  # each seat can work out the other's hand
    first_sweep: int  # notes from before it are about other games
    sweep: int
    width: int
    too_wide: bool  # a larger width would have gone through more in this sweep
    depth: int
    steps: int
    known_moves: Annotated[Array[bool], c_int8, MAX_MOVES]  # root moves that need no more work


@entry_point
def advance_endgame(
    game: Endgame, stack: Array[Frame], notes: Array[Note], results: Array[Bounds], steps: int
) -> bool:
    """Goes on with a sweep over the moves in `stack[0].legal`. Returns whether it is finished."""
    root, stop_at = stack[0], game.steps + steps
    while game.steps < stop_at:
        frame = stack[game.depth]
        if game.depth == 0 and root.tried == root.legal.count:
            return True
        if game.depth == 0 and game.known_moves[root.tried]:
            root.tried += 1
        elif game.depth == 0 or _needs_more(game, frame, stack[game.depth - 1]):
            game.depth += 1
            game.steps += 1
            _descend(game, frame, stack[game.depth], notes)
        else:
            game.depth -= 1
            _leave(game, frame, notes)
            if game.depth == 0:
                _keep_better(results[root.tried - 1], frame.bounds)
            else:
                _take_in(stack[game.depth], frame.bounds)
    return False


@compiled
def _most(game: Endgame, board: Board) -> float:
    return 1.0 + board.jesters_left * game.jester_worth


@compiled
def _needs_more(game: Endgame, frame: Frame, parent: Frame) -> bool:
    """An event is dropped once it cannot beat another move of its decision (Ballard's Star1)."""
    most, left = _most(game, frame.pending.known.board), frame.branches - frame.tried
    if left == 0:
        return False
    if frame.is_unforeseen:
        return frame.bounds.low > 0 or frame.bounds.high < most
    if not frame.is_event:
        return frame.bounds.low < most
    is_rival = game.depth > 1 and not (parent.is_event or parent.is_unforeseen)
    return not is_rival or frame.bounds.high + left * most > parent.bounds.low * frame.branches


@compiled
def _descend(game: Endgame, frame: Frame, child: Frame, notes: Array[Note]) -> None:
    copy_record(child.pending, frame.pending)
    if frame.is_event:
        settle_event(child.pending, cards_at(frame.pool, frame.places))
        frame.places = next_subset(frame.places)
    else:
        begin_move(child.pending, frame.legal.moves[frame.tried])
    frame.tried += 1
    child.branches = child.tried = 0
    child.is_event = child.is_unforeseen = False
    _set_unwon(child.bounds, 0.0)
    board = child.pending.known.board
    if is_won(board):
        _set_won(game, board, child.bounds)
    elif game.depth == MAX_DEPTH - 1:
        _set_unwon(child.bounds, _most(game, board))
    elif is_settled(child.pending):
        _open_decision(game, child, notes)
    else:
        _open_event(game, child)


@compiled
def _open_event(game: Endgame, frame: Frame) -> None:
    pool, taken = next_event(frame.pending)
    ways, outcome = subsets(count(pool), taken), frame.pending.outcome
    if ways > game.width and (outcome.healed or outcome.drawn):
        game.too_wide, pool, ways = True, UNKNOWN_CARDS, 1
    frame.is_event, frame.pool, frame.places, frame.branches = True, pool, (1 << taken) - 1, ways


@compiled
def _open_decision(game: Endgame, frame: Frame, notes: Array[Note]) -> None:
    known, board = frame.pending.known, frame.pending.known.board
    hand, most = known.hands[board.seat], _most(game, board)
    has_unknown = count(hand) < board.hand_sizes[board.seat]
    if _wins_at_once(board, hand):
        _set_won(game, board, frame.bounds)
        return
    if has_unknown and not (board.seat == 0 and _may_win_with(board, hand)):
        _set_unwon(frame.bounds, most)
        return
    known.seat = board.seat
    key = key_of(known)
    note = _note_for(notes, key)
    is_exact = note.sweep >= game.first_sweep and note.bounds.high - note.bounds.low < TOLERANCE
    if note.key == key and (is_exact or note.sweep == game.sweep):
        copy_record(frame.bounds, note.bounds)
        return
    list_moves(board, hand, frame.legal)
    if board.paying and game.depth <= 2:  # At once, or after Hearts.
        _cheapest_first(frame.legal)
    if board.paying and _may_need_room(board, hand):
        has_unknown |= not add_spare_payments(hand, attack_due(board), frame.legal)
    frame.key, frame.branches, frame.bounds.high = key, frame.legal.count, most * has_unknown
    frame.is_unforeseen = not _is_foreseen(game, known)


@compiled
def _cheapest_first(payments: MoveList) -> None:
    """Of equally good ones, the first becomes the hint's plan."""
    moves = payments.moves
    for end in range(1, payments.count):
        at = end
        while at and _price(moves[at]) < _price(moves[at - 1]):
            moves[at], moves[at - 1] = moves[at - 1], moves[at]
            at -= 1


@compiled
def _price(move: int) -> int:
    """By value, and then by cards. A flip comes last."""
    cards = move & ALL_CARDS
    return total_value(cards) << KIND_SHIFT | cards if cards else 1 << 62


@compiled
def _may_need_room(board: Board, hand: int) -> bool:
    """Whether paying a spare card could help (A1). It cannot if no card is ever drawn again."""
    return board.players > 1 or board.jesters_left > 0 or hand & ALL_DIAMONDS != 0


@compiled
def _is_foreseen(game: Endgame, known: SeatView) -> bool:
    """A partner is sure to choose the best move only if no card is hidden from them."""
    board = known.board
    if board.seat == 0:
        return True
    cards = count(known.hands[0] | known.hands[1])
    all_known = board.tavern_size == 0 and cards == board.hand_sizes[0] + board.hand_sizes[1]
    return game.open_table and all_known


@compiled
def _may_win_with(board: Board, hand: int) -> bool:
    most_damage = total_value(hand) * (2 if hand & ALL_CLUBS else 1)
    return board.defeated >= ENEMIES - 2 and most_damage >= health_left(board)


@compiled
def _wins_at_once(board: Board, hand: int) -> bool:
    if board.paying or board.defeated < ENEMIES - 1:
        return False
    powers = ALL_CARDS & ~powerless_cards(board)
    return kill_options(board, hand, powers, health_left(board))[0] != 0


@compiled
def _note_for(notes: Array[Note], key: Unsigned) -> Note:
    return notes[signed(key) & NOTES - 1]


@compiled
def _set_unwon(bounds: Bounds, high: float) -> None:
    bounds.low = bounds.win = bounds.win_keeping_one = bounds.win_keeping_two = 0.0
    bounds.high, bounds.reply = high, NO_REPLY


@compiled
def _set_won(game: Endgame, board: Board, bounds: Bounds) -> None:
    bounds.low = bounds.high = _most(game, board)
    bounds.win = 1.0
    bounds.win_keeping_one = 1.0 if board.jesters_left >= 1 else 0.0
    bounds.win_keeping_two = 1.0 if board.jesters_left >= 2 else 0.0


@compiled
def _leave(game: Endgame, frame: Frame, notes: Array[Note]) -> None:
    bounds = frame.bounds
    if frame.is_event:
        untried = (frame.branches - frame.tried) * _most(game, frame.pending.known.board)
        bounds.high = (bounds.high + untried) / frame.branches
        bounds.low /= frame.branches
        bounds.win /= frame.branches
        bounds.win_keeping_one /= frame.branches
        bounds.win_keeping_two /= frame.branches
    elif frame.branches:
        note = _note_for(notes, frame.key)
        note.key, note.sweep = frame.key, game.sweep
        copy_record(note.bounds, bounds)


@compiled
def _take_in(frame: Frame, child: Bounds) -> None:
    bounds = frame.bounds
    if frame.is_event:
        bounds.low += child.low
        bounds.high += child.high
        bounds.win += child.win
        bounds.win_keeping_one += child.win_keeping_one
        bounds.win_keeping_two += child.win_keeping_two
        bounds.reply = child.reply or bounds.reply
        return
    high = max(bounds.high, child.high)
    is_worst = frame.tried == 1 or child.low < bounds.low
    if is_worst if frame.is_unforeseen else child.low > bounds.low:
        copy_record(bounds, child)
        bounds.reply = frame.legal.moves[frame.tried - 1]
    bounds.high = high


@compiled
def _keep_better(result: Bounds, found: Bounds) -> None:
    high = min(result.high, found.high)
    if found.low > result.low:
        copy_record(result, found)
    result.high = high
