"""The analyst: a solo deal goes in, and its analysis comes out."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from regicide_engine.checks import checked_type
from regicide_engine.deal import Deal, check_solo
from regicide_solver.analysis.fair_play import network_games, searched_games
from regicide_solver.analysis.findings import Findings
from regicide_solver.analysis.identity import SOLO_WEIGHTS
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.results import Analysis, Budget
from regicide_solver.kernel.net.layers import Network
from regicide_solver.network.files import load_weights

if TYPE_CHECKING:
    from regicide_solver.solver import Solver

_REPORT_SECONDS = 0.2
_WARM_UP = Budget(node_limit=100_000, fair_games=1)


class Analyst:
    """Analyses any number of solo deals. Threads may share it, and then work in parallel."""

    def __init__(self) -> None:
        self._network: Network = load_weights(SOLO_WEIGHTS).network
        self._idle: list[OpenSearch] = []

    def warm_up(self) -> None:
        """Compiles now what the first analysis would otherwise wait for."""
        self.analyze(Deal(), budget=_WARM_UP)

    def analyze(
        self,
        deal: Deal,
        *,
        budget: Budget = Budget(),
        should_stop: Callable[[], bool] | None = None,
    ) -> Analysis:
        """Raises `InputError` for a deal that is not a solo one.

        `should_stop` is polled every few milliseconds, and ends the work with what it has found.
        """
        (analysis,) = self._checked(deal, budget, should_stop, math.inf)
        return analysis

    def stream(
        self,
        deal: Deal,
        *,
        budget: Budget = Budget(),
        should_stop: Callable[[], bool] | None = None,
    ) -> Generator[Analysis, None, None]:
        """As `analyze`, with the analysis so far on the way. Only the last is `final`.

        Bad input raises at once. Work is done only while the next analysis is being asked for.
        """
        return self._checked(deal, budget, should_stop, 0.0)

    def _checked(
        self,
        deal: Deal,
        budget: Budget,
        should_stop: Callable[[], bool] | None,
        first_report: float,
    ) -> Generator[Analysis, None, None]:
        check_solo(deal)
        checked_type(budget, "budget", Budget)
        return self._analyses(deal, budget, _Stop(should_stop), first_report)

    def _analyses(
        self, deal: Deal, budget: Budget, stop: "_Stop", first_report: float
    ) -> Generator[Analysis, None, None]:
        findings, report_at = Findings(deal, budget), time.perf_counter() + first_report
        with closing(self._work(budget, stop, findings)) as pauses:
            for _ in pauses:
                if time.perf_counter() >= report_at:
                    yield findings.analysis(final=False, interrupted=False)
                    report_at = time.perf_counter() + _REPORT_SECONDS
                if stop():
                    break
        yield findings.analysis(final=True, interrupted=stop.was_due)

    def _work(self, budget: Budget, stop: "_Stop", found: Findings) -> Generator[None, None, None]:
        """Pauses every few milliseconds, with `found` up to date."""
        start, games, simulations = found.start, budget.fair_games, budget.fair_simulations
        yield
        with self._search() as search:
            search.begin(start)
            for _ in search.run(budget.time_limit_millis, budget.node_limit):
                found.take(search)
                yield
            found.take(search)
        if games:
            yield from network_games(self._network, start, games, found.by_network)
        if games and simulations:
            solver = self._solver
            yield from searched_games(solver, found.deal, games, simulations, stop, found.by_search)

    @cached_property
    def _solver(self) -> "Solver":
        from regicide_solver.solver import Solver  # Loads OR-Tools, which only hints need.

        return Solver()

    @contextmanager
    def _search(self) -> Iterator[OpenSearch]:
        try:
            search = self._idle.pop()
        except IndexError:
            search = OpenSearch(self._network)
        try:
            yield search
        finally:
            self._idle.append(search)


class _Stop:
    """The caller's `should_stop`, which stays true once it has been."""

    def __init__(self, should_stop: Callable[[], bool] | None) -> None:
        self._should_stop = should_stop or (lambda: False)
        self.was_due = False

    def __call__(self) -> bool:
        self.was_due = self.was_due or bool(self._should_stop())
        return self.was_due
