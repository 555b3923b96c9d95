"""Drives the compiled expectimax: decides what an endgame may cost, and widens it step by step."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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


@dataclass(frozen=True, slots=True)
class Proof:
    """What is proved of one move. The fields are those of the kernel's `Bounds`."""

    low: float
    high: float
    win: float
    win_keeping_one: float
    win_keeping_two: float
    reply: int

    @property
    def is_exact(self) -> bool:
        """Whether the bounds meet."""
        return self.high - self.low < TOLERANCE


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
        """
        most_steps, deadline = _MOST_STEPS, np.inf
        if limit.simulations is not None:
            steps = int(share * limit.simulations * _STEPS_PER_SIMULATION)
            most_steps = min(max(steps, _FEWEST_STEPS), _MOST_STEPS)
        slice_steps = _SLICE_STEPS
        if limit.millis is not None:
            deadline = time.perf_counter() + share * limit.millis / 1000
            slice_steps = min(int(share * limit.millis * _STEPS_PER_MILLISECOND / 2), _SLICE_STEPS)
        game, results = self._game, self._results[: len(moves)]
        best_result = self._begin(task.seat_view, moves, task.for_medals)
        for width in _WIDTHS:
            self._begin_sweep(width, results["high"] - results["low"] < TOLERANCE)
            while not advance_endgame(
                game, self._stack, self._notes, results, min(slice_steps, most_steps - game.steps)
            ):
                if game.steps >= most_steps or time.perf_counter() >= deadline or should_stop():
                    game.too_wide = False
                    break
            if not game.too_wide or (results["low"] == best_result).sum() >= enough:
                break
        return {move: Proof(*row) for move, row in zip(moves, results.tolist(), strict=True)}

    def _begin(self, view: SeatView, moves: Sequence[int], for_medals: bool) -> int:
        game, root, board = self._game, self._root, view.board
        root.pending.known = view
        _name_pools(root.pending.known)
        root.legal.count = len(moves)
        np.asarray(root.legal.moves)[: len(moves)] = moves
        game.for_medals, game.first_sweep, game.steps = for_medals, game.sweep + 1, 0
        game.open_table = board.players == 2 and board.tavern_size == 0 and not view.blurred
        if game.open_table:
            root.pending.known.hands[1] |= view.unplaced
        best_result = 1 + int(board.jesters_left) * for_medals
        self._results[: len(moves)] = (0, best_result, 0, 0, 0, NO_REPLY)
        return best_result

    def _begin_sweep(self, width: int, exact: NDArray[np.bool_]) -> None:
        game = self._game
        game.sweep, game.width, game.too_wide = game.sweep + 1, width, False
        game.depth = self._root.tried = 0
        np.asarray(game.known_moves)[: len(exact)] = exact


def _name_pools(known: SeatView) -> None:
    """Gives each layer the cards that it is a uniform draw from, where that is one plain set."""
    layers, unplaced = known.layers, int(known.unplaced)
    for layer in reversed(range(layers.count)):
        named = int(layers.cards[layer])
        if named.bit_count() < layers.sizes[layer]:
            is_plain = not named or (named | unplaced).bit_count() == layers.sizes[layer]
            layers.cards[layer] = named | unplaced if is_plain else UNKNOWN_CARDS
            unplaced = UNKNOWN_CARDS
