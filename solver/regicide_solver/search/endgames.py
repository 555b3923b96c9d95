"""Drives the compiled expectimax: decides what an endgame may cost, and widens it step by step."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.records import new, new_array
from regicide_engine.kernel.state import SeatView
from regicide_engine.position.view import View
from regicide_solver.advice import Limit
from regicide_solver.kernel.endgame.chance import UNKNOWN_CARDS
from regicide_solver.kernel.endgame.expectimax import (
    MAX_DEPTH,
    NOTES,
    TOLERANCE,
    Bounds,
    Endgame,
    Frame,
    Note,
    advance_endgame,
)
from regicide_solver.kernel.tree.standings import NO_REPLY
from regicide_solver.search.objectives import Task

_WIDTHS = (1, 10, 130, 2000)
_STEPS_PER_SIMULATION = 500
_STEPS_PER_MILLISECOND = 12_000
"""About what one core does."""
_FEWEST_STEPS, _SLICE_STEPS, _MOST_STEPS = 2_000, 20_000, 10_000_000
_NEXT_TO_NOTHING = 2.0**-20
"""A Jester's worth in a proof where it only breaks ties."""
_BOUNDS = attrgetter("low", "high", "win", "win_keeping_one", "win_keeping_two", "reply")


@dataclass(frozen=True, slots=True)
class Proof:
    """What is proved of one move. The fields are those of the kernel's `Bounds`."""

    low: float
    high: float
    win: float
    win_keeping_one: float
    win_keeping_two: float
    reply: int
    knows_medals: bool = True
    """False if another line might win as often and keep more Jesters."""

    @property
    def is_exact(self) -> bool:
        """Whether the bounds meet."""
        return self.high - self.low < TOLERANCE

    @property
    def is_settled(self) -> bool:
        """Whether a search could add nothing."""
        return self.is_exact and self.knows_medals

    def may_keep_more(self, jesters: int) -> bool:
        """Whether some of its wins spend one of the Jesters, of which there must be some."""
        return (self.win_keeping_one, self.win_keeping_two)[jesters - 1] < self.win - TOLERANCE


def budget_share(view: View) -> float:
    """How much of a request's budget may go on proofs: none where there is no hope of one."""
    enemies = view.castle.bit_count() + 1
    cards = sum(view.hand_sizes) + sum(size for size, _ in view.layers)
    if enemies <= 2:
        return 0.4
    if enemies <= 4 and cards <= 12:
        return 0.25
    return 0.05 if cards <= 8 else 0.0


class Prover:
    """The memory of one analysis at a time; about 3 MB. Not for sharing between threads."""

    def __init__(self) -> None:
        self._game: Endgame = new(Endgame)
        self._stack = new_array(Frame, MAX_DEPTH)
        self._notes = new_array(Note, NOTES)
        self._results = new_array(Bounds, MAX_MOVES)
        self._root: Frame = self._stack[0]

    def prove(
        self,
        task: Task,
        moves: Sequence[int],
        *,
        limit: Limit,
        share: float,
        enough: float,
        should_stop: Callable[[], bool],
    ) -> dict[int, Proof]:
        """Bounds for each packed move, as tight as that share of the limit allows.

        It stops early once `enough` of the moves are proved to get the best result that there is.
        Medals that only break ties come second, since they would make a win much harder to prove.
        """
        self._set_budget(limit, share, should_stop)
        proofs = self._bounds(task.seat_view, moves, float(task.for_medals), enough)
        if not task.is_thrifty:
            return proofs
        jesters = task.seat_view.board.jesters_left
        open_moves = [m for m in moves if proofs[m].is_exact and proofs[m].may_keep_more(jesters)]
        if open_moves:
            for move, found in self._bounds(task.seat_view, open_moves, _NEXT_TO_NOTHING).items():
                proofs[move] = _with_medals(proofs[move], found)
        return proofs

    def _set_budget(self, limit: Limit, share: float, should_stop: Callable[[], bool]) -> None:
        most_steps, deadline = _MOST_STEPS, math.inf
        if limit.simulations is not None:
            steps = int(share * limit.simulations * _STEPS_PER_SIMULATION)
            most_steps = min(max(steps, _FEWEST_STEPS), _MOST_STEPS)
        slice_steps = _SLICE_STEPS
        if limit.millis is not None:
            deadline = time.perf_counter() + share * limit.millis / 1000
            slice_steps = min(int(share * limit.millis * _STEPS_PER_MILLISECOND / 2), _SLICE_STEPS)
        self._game.steps, self._most_steps, self._slice_steps = 0, most_steps, slice_steps
        self._deadline, self._should_stop = deadline, should_stop

    def _is_late(self) -> bool:
        return time.perf_counter() >= self._deadline or self._should_stop()

    def _bounds(
        self, view: SeatView, moves: Sequence[int], jester_worth: float, enough: float = math.inf
    ) -> dict[int, Proof]:
        game, results = self._game, self._results[: len(moves)]
        best_result = self._begin(view, moves, jester_worth)
        for width in _WIDTHS:
            self._begin_sweep(width, [each.high - each.low < TOLERANCE for each in results])
            while not advance_endgame(
                game, self._stack, self._notes, self._results, self._next_slice()
            ):
                if game.steps >= self._most_steps or self._is_late():
                    game.too_wide = False
                    break
            if not game.too_wide or sum(each.low == best_result for each in results) >= enough:
                break
        return {move: Proof(*_BOUNDS(row)) for move, row in zip(moves, results, strict=True)}

    def _next_slice(self) -> int:
        return min(self._slice_steps, self._most_steps - self._game.steps)

    def _begin(self, view: SeatView, moves: Sequence[int], jester_worth: float) -> float:
        game, root, board = self._game, self._root, view.board
        root.pending.known = view
        _name_pools(root.pending.known)
        root.legal.count = len(moves)
        root.legal.moves[: len(moves)] = moves
        game.jester_worth, game.first_sweep = jester_worth, game.sweep + 1
        game.open_table = board.players == 2 and board.tavern_size == 0 and not view.blurred
        if game.open_table:
            root.pending.known.hands[1] |= view.unplaced
        best_result = 1 + board.jesters_left * jester_worth
        unproved: Bounds = new(Bounds)
        unproved.high, unproved.reply = best_result, NO_REPLY
        self._results[: len(moves)] = [unproved] * len(moves)
        return best_result

    def _begin_sweep(self, width: int, exact: Sequence[bool]) -> None:
        game = self._game
        game.sweep, game.width, game.too_wide = game.sweep + 1, width, False
        game.depth = self._root.tried = 0
        game.known_moves[: len(exact)] = exact


def _with_medals(proof: Proof, found: Proof) -> Proof:
    """An exact proof, by the line that keeps most Jesters of those found that win as often."""
    if found.win < proof.win - TOLERANCE:
        return replace(proof, knows_medals=False)
    return replace(
        found, low=proof.low, high=proof.high, win=proof.win, knows_medals=found.is_exact
    )


def _name_pools(known: SeatView) -> None:
    """Gives each layer the cards that it is a uniform draw from, where that is one plain set."""
    layers, unplaced = known.layers, known.unplaced
    for layer in reversed(range(layers.count)):
        named = layers.cards[layer]
        if named.bit_count() < layers.sizes[layer]:
            is_plain = not named or (named | unplaced).bit_count() == layers.sizes[layer]
            layers.cards[layer] = named | unplaced if is_plain else UNKNOWN_CARDS
            unplaced = UNKNOWN_CARDS
