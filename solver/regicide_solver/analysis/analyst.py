"""The analyst: a solo deal goes in, and its analysis comes out."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from regicide_engine.deal import Deal
from regicide_solver.analysis.difficulty import SOLO_WEIGHTS
from regicide_solver.analysis.fair_play import network_games, searched_games
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.progress import Progress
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
        (analysis,) = self._analyses(Progress(deal, budget, should_stop), math.inf)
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
        return self._analyses(Progress(deal, budget, should_stop), 0.0)

    def _analyses(self, progress: Progress, first_report: float) -> Generator[Analysis, None, None]:
        report_at = time.perf_counter() + first_report
        with closing(self._work(progress)) as pauses:
            for _ in pauses:
                if time.perf_counter() >= report_at:
                    yield progress.analysis(final=False)
                    report_at = time.perf_counter() + _REPORT_SECONDS
                if progress.should_stop():
                    break
        yield progress.analysis(final=True)

    def _work(self, progress: Progress) -> Generator[None, None, None]:
        """Pauses every few milliseconds, with `progress` up to date."""
        budget, games = progress.budget, progress.budget.fair_games
        yield
        try:
            search = self._idle.pop()
        except IndexError:
            search = OpenSearch(self._network)
        try:
            search.begin(progress.start)
            for _ in search.run(budget.time_limit_millis, budget.node_limit):
                progress.take(search)
                yield
            progress.take(search)
        finally:
            self._idle.append(search)
        yield from network_games(self._network, progress.start, games, progress.by_network)
        if games and budget.fair_simulations:
            yield from searched_games(
                self._solver, progress.deal, budget, progress.should_stop, progress.by_search
            )

    @cached_property
    def _solver(self) -> "Solver":
        from regicide_solver.solver import Solver  # Loads OR-Tools, which only hints need.

        return Solver()
