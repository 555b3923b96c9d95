"""Drives the compiled search on one thread: gives it its moves, and runs it in slices."""

import time
from collections.abc import Sequence
from dataclasses import asdict

from regicide_engine.kernel.constants import ALL_DIAMONDS, MAX_MOVES
from regicide_engine.kernel.records import new, new_array
from regicide_engine.position.packing import spare_payments
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.tree.entry import work_on
from regicide_solver.kernel.tree.nodes import NO_MOVE, NODES, Node
from regicide_solver.kernel.tree.standings import Standing
from regicide_solver.kernel.tree.state import Search
from regicide_solver.levels import ADVISED, step_of
from regicide_solver.network.skills import judgement, set_levels
from regicide_solver.search.objectives import Task
from regicide_solver.search.tuning import Tuning

_FIRST_SLICE = 4
"""Simulations; they show how fast this search runs."""
_MOST_SPARE, _SPARE_LEAD = 2, 0.001
_CLOCK_TICK = 0.001
"""A browser's clock may show no time at all for less."""


class Searcher:
    """The memory of one search at a time; about 8 MB. One thread may use it at a time."""

    def __init__(self, tuning: Tuning) -> None:
        self._search: Search = new(Search)
        self._nodes = new_array(Node, NODES)
        self._evaluator = self._search.run.evaluator
        self._root, self._legal = self._search.root, self._evaluator.legal
        self._standings = new_array(Standing, MAX_MOVES)
        self._levels = ADVISED
        self.simulations = 0
        self.is_decided = False
        for name, value in asdict(tuning).items():
            setattr(self._search.tuning, name, value)

    def begin(
        self,
        network: Network,
        task: Task,
        moves: Sequence[int],
        *,
        named: int,
        seed: int,
        listed: int = 1,
    ) -> None:
        """Has the network value these packed moves, of which there must be at least one.

        The first `named` of them will be searched as thoroughly as the best. The best `listed`
        of them get a share of the search, however far behind they are.
        """
        search, self._seconds = self._search, 0.0
        self._set_levels(task)
        search.seat_view, search.seed, search.started = task.seat_view, seed, False
        search.jester_worth, search.jesters_held_back = task.jester_worth, task.jesters_held_back
        self._root.named, self._count, self.simulations = named, len(moves), 0
        self._root.listed = min(listed, len(moves))
        self._set_moves(moves)
        self._network, self._players = network, task.board.players
        self.is_decided = not self._work(network, 0, 0, NO_MOVE)

    def spare_payments(self, network: Network, task: Task) -> list[int]:
        """Solo payments with a card to spare (A1) that the network prefers to every other move.

        They make room for a Diamond's draw. People who play on unaided would not follow that up.
        """
        hand = int(task.seat_view.hands[0])
        if not task.board.paying or task.board.players > 1 or task.levels.own is not None:
            return []
        spare = [move for move in spare_payments(task.board, hand) if hand & ~move & ALL_DIAMONDS]
        if not (spare := spare[: MAX_MOVES - len(task.moves)]):
            return []
        self.begin(network, task, task.moves + spare, named=0, seed=0)
        opinions = {row.move: row.opinion for row in self.standings()}
        bar = max(map(opinions.__getitem__, task.moves)) + _SPARE_LEAD * task.unit
        spare.sort(key=lambda move: -opinions[move])
        return [move for move in spare[:_MOST_SPARE] if opinions[move] > bar]

    def _work(self, consulted: Network, pause_at: int, stop_at: int, move: int) -> int:
        """Model players consult that network, and only in simulations."""
        memory = self._search, self._nodes, self._network, consulted, self._standings
        return work_on(*memory, pause_at, stop_at, move)

    def _set_levels(self, task: Task) -> None:
        if task.levels != self._levels or task.levels != ADVISED:
            goal, self._levels = self._evaluator.goal, task.levels
            goal.own_level = step_of(task.levels.own)
            goal.partner_level = step_of(task.levels.partners)
            set_levels(self._search.run.styles, task.board.players, task.levels)

    def advance(self, seconds: float, most: int) -> None:
        """Searches for about that long, up to `most` simulations in all.

        Compiled code cannot see the clock, so the time is turned into a count.
        """
        done, started = self.simulations, time.perf_counter()
        rate = done / max(self._seconds, _CLOCK_TICK)
        pause_at = done + (1 + int(rate * seconds) if done else _FIRST_SLICE)
        consulted = self._network if self._levels == ADVISED else judgement(self._players)
        goes_on = self._work(consulted, pause_at, most, NO_MOVE)
        self.simulations, self.is_decided = self._search.simulations, not goes_on
        self._seconds += time.perf_counter() - started

    def standings(self) -> list[Standing]:
        """For each of the moves, in their order. They change when the search goes on."""
        return self._standings[: self._count]

    @property
    def noise(self) -> float:
        """The scale of the errors in this search's scores."""
        return self._root.noise

    @property
    def evaluations(self) -> int:
        """Network passes so far in this search."""
        return self._evaluator.evaluations

    def best_discard(self, move: int, discards: Sequence[int]) -> int:
        """The best of the packed discards with which to pay after `move`."""
        self._set_moves(discards)
        return self._work(self._network, 0, 0, move)

    def _set_moves(self, moves: Sequence[int]) -> None:
        self._legal.count = len(moves)
        self._legal.moves[: len(moves)] = moves
