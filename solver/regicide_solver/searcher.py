"""Drives the compiled search: gives it a view and its moves, and stops it on time."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from regicide_engine.kernel.records import new, new_array
from regicide_engine.kernel.state import SeatView
from regicide_solver.advice import MAX_SIMULATIONS, Limit, StopReason
from regicide_solver.kernel.followup import choose_discard
from regicide_solver.kernel.network import WIN, Network
from regicide_solver.kernel.search import Search, advance_search
from regicide_solver.kernel.tree import NODES, Node
from regicide_solver.tuning import Tuning

_SLICE_SECONDS = 0.003
"""Compiled code cannot see the clock or a stop flag, so it runs about this long at a time."""
_FIRST_SLICE = 4
"""Simulations; they show how fast this search runs."""
_LONGEST_SILENCE_SECONDS = 0.5
"""Reports come at each doubling of the time spent, and at least this often."""
_PRIOR_RESULTS = 2
"""In the best move's chance, the network's opinion counts as this many results."""


@dataclass(frozen=True, slots=True)
class RankedMove:
    """A packed move, and its chance as the search sees it, before calibration."""

    move: int
    estimate: float
    visits: int
    certain: bool
    """The move ends the game, so its estimate is exact."""


class Searcher:
    """The memory of one search at a time; about 5 MB. Not for sharing between threads."""

    def __init__(self, tuning: Tuning) -> None:
        self._search: Search = new(Search)
        self._nodes = new_array(Node, NODES)
        self._evaluator = self._search.run.evaluator
        self._root = self._search.root
        for name, value in asdict(tuning).items():
            setattr(self._search.tuning, name, value)

    def begin(
        self, network: Network, view: SeatView, moves: Sequence[int], *, for_medals: bool, seed: int
    ) -> None:
        """Sets up a new search among these packed moves, of which there must be at least one."""
        self._network = network
        self._search.seat_view = view
        self._search.seed = np.uint64(seed)
        self._search.for_medals = for_medals
        self._search.started = False
        self._set_moves(moves)

    def run(
        self, limit: Limit, started: float, first_report: float, should_stop: Callable[[], bool]
    ) -> Iterator[StopReason]:
        """Searches until a bound is reached, and yields why. The time counts from `started`.

        From `first_report` seconds on it also pauses now and then, to yield `NOT_STOPPED`.
        """
        most = MAX_SIMULATIONS if limit.simulations is None else limit.simulations
        deadline = np.inf if limit.millis is None else started + limit.millis / 1000
        pause_at, began, report_at = 0, time.perf_counter(), started + first_report
        while advance_search(self._search, self._nodes, self._network, pause_at, most):
            done, now = self.simulations, time.perf_counter()
            if done >= most or now >= deadline:
                yield StopReason.SIMULATIONS if done >= most else StopReason.TIME
                return
            if should_stop():
                yield StopReason.INTERRUPTED
                return
            seconds = min(_SLICE_SECONDS, deadline - now)
            pause_at = done + (1 + int(done * seconds / (now - began)) if done else _FIRST_SLICE)
            if now >= report_at:
                yield StopReason.NOT_STOPPED
                now, pause_at = time.perf_counter(), done
                report_at = now + min(now - started, _LONGEST_SILENCE_SECONDS)
        yield StopReason.DECIDED

    @property
    def simulations(self) -> int:
        """So far in this search."""
        return int(self._search.simulations)

    @property
    def evaluations(self) -> int:
        """Network passes so far in this search."""
        return int(self._evaluator.evaluations)

    def ranking(self, most: int) -> list[RankedMove]:
        """The best moves, best first.

        The best move's estimate is the mean of its own results. A rival's follows from their
        comparisons, which are far less noisy than its own mean.
        """
        root = self._root
        moves, visits, trials, certain = root.moves, root.visits, root.trials, root.ends_game
        priors, estimates = root.priors[:, WIN], root.estimates[:, WIN]
        order = np.argsort(-np.asarray(root.scores)[: root.count], kind="stable")[:most].tolist()
        best = order[0]
        total = root.totals[best, WIN] + _PRIOR_RESULTS * priors[best]
        shift = total / (trials[best] + _PRIOR_RESULTS) - estimates[best]
        return [
            RankedMove(
                move=int(moves[i]),
                estimate=float(estimates[i] + shift if trials[i] else priors[i]),
                visits=int(visits[i]),
                certain=bool(certain[i]),
            )
            for i in order
        ]

    def best_discard(self, move: int, discards: Sequence[int]) -> int:
        """The best of the packed discards with which to pay after `move`."""
        self._set_moves(discards)
        return choose_discard(self._search, self._nodes, self._network, move)

    def _set_moves(self, moves: Sequence[int]) -> None:
        legal = self._evaluator.legal
        legal.count = len(moves)
        np.asarray(legal.moves)[: len(moves)] = moves
