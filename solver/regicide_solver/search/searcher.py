"""Drives the compiled search on one thread: gives it its moves, and runs it in slices."""

import time
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.records import new, new_array
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.tree.followup import choose_discard
from regicide_solver.kernel.tree.nodes import NODES, Node
from regicide_solver.kernel.tree.search import advance_search
from regicide_solver.kernel.tree.standings import Standing
from regicide_solver.kernel.tree.state import Search
from regicide_solver.search.objectives import Task
from regicide_solver.search.tuning import Tuning

_FIRST_SLICE = 4
"""Simulations; they show how fast this search runs."""


class Searcher:
    """The memory of one search at a time; about 7 MB. One thread may use it at a time."""

    def __init__(self, tuning: Tuning) -> None:
        self._search: Search = new(Search)
        self._nodes = new_array(Node, NODES)
        self._evaluator = self._search.run.evaluator
        self._root, self._legal = self._search.root, self._evaluator.legal
        self._standings = new_array(Standing, MAX_MOVES)
        self.simulations = 0
        self.is_decided = False
        for name, value in asdict(tuning).items():
            setattr(self._search.tuning, name, value)

    def begin(
        self, network: Network, task: Task, moves: Sequence[int], *, named: int, seed: int
    ) -> None:
        """Has the network value these packed moves, of which there must be at least one.

        The first `named` of them will be searched as thoroughly as the best.
        """
        search, self._network, self._seconds = self._search, network, 0.0
        search.seat_view, search.seed, search.started = task.seat_view, np.uint64(seed), False
        search.for_medals, search.jesters_held_back = task.for_medals, task.jesters_held_back
        self._root.named, self._count, self.simulations = named, len(moves), 0
        self._set_moves(moves)
        self.is_decided = not advance_search(search, self._nodes, network, self._standings, 0, 0)

    def advance(self, seconds: float, most: int) -> None:
        """Searches for about that long, up to `most` simulations in all.

        Compiled code cannot see the clock, so the time is turned into a count.
        """
        done, started = self.simulations, time.perf_counter()
        pause_at = done + (1 + int(done * seconds / self._seconds) if done else _FIRST_SLICE)
        memory = self._search, self._nodes, self._network, self._standings
        goes_on = advance_search(*memory, pause_at, most)
        self.simulations, self.is_decided = int(self._search.simulations), not goes_on
        self._seconds += time.perf_counter() - started

    def standings(self) -> list[Standing]:
        """For each of the moves, in their order."""
        return list(map(Standing._make, self._standings[: self._count].tolist()))

    @property
    def evaluations(self) -> int:
        """Network passes so far in this search."""
        return int(self._evaluator.evaluations)

    def best_discard(self, move: int, discards: Sequence[int]) -> int:
        """The best of the packed discards with which to pay after `move`."""
        self._set_moves(discards)
        return choose_discard(self._search, self._network, move)

    def _set_moves(self, moves: Sequence[int]) -> None:
        self._legal.count = len(moves)
        np.asarray(self._legal.moves)[: len(moves)] = moves
