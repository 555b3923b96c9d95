"""The analyst: a solo deal goes in, and its analysis comes out."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from regicide_engine.deal import Deal
from regicide_engine.game import Game
from regicide_engine.kernel.constants import ALL_DIAMONDS
from regicide_engine.move import pack_move
from regicide_solver.analysis.difficulty import needs_a_second_opinion
from regicide_solver.analysis.fair_play import Tally, network_games, searched_games, unaided_games
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.progress import Progress
from regicide_solver.analysis.results import Analysis, Budget, Conditions, Medal
from regicide_solver.analysis.scales import scale_for
from regicide_solver.kernel.net.layers import Network
from regicide_solver.network.skills import judgement
from regicide_solver.solver import Solver

_REPORT_SECONDS = 0.2
_UNAIDED_GAMES = 400
_SECOND_OPINION = Budget(fair_games=10, fair_simulations=40)


class Analyst:
    """Analyses any number of solo deals. Threads may share it, and then work in parallel."""

    def __init__(self) -> None:
        self._network: Network = judgement(1)
        self._solver = Solver()
        self._idle: list[OpenSearch] = []

    def analyze(
        self,
        deal: Deal,
        *,
        budget: Budget = Budget(),
        conditions: Conditions = Conditions(),
        should_stop: Callable[[], bool] | None = None,
    ) -> Analysis:
        """Raises `InputError` for a deal that is not a solo one.

        `should_stop` is polled every few milliseconds, and ends the work with what it has found.
        """
        (analysis,) = self._analyses(Progress(deal, budget, conditions, should_stop), math.inf)
        return analysis

    def stream(
        self,
        deal: Deal,
        *,
        budget: Budget = Budget(),
        conditions: Conditions = Conditions(),
        should_stop: Callable[[], bool] | None = None,
    ) -> Generator[Analysis, None, None]:
        """As `analyze`, with the analysis so far on the way. Only the last is `final`.

        Bad input raises at once. Work is done only while the next analysis is being asked for.
        """
        return self._analyses(Progress(deal, budget, conditions, should_stop), 0.0)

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
        yield
        yield from self._search_open_cards(progress)
        budget, conditions, start = progress.budget, progress.conditions, progress.start
        if budget.fair_games:
            progress.scale = yield from scale_for(conditions.rules, conditions.blurred)
        yield from network_games(start, conditions.blurred, budget.fair_games, progress.by_network)
        if budget.fair_games and needs_a_second_opinion(progress.rank(), budget.fair_games):
            yield from self._ask_the_search(progress)
        if conditions.own_level is not None:
            yield from unaided_games(
                start, conditions.blurred, conditions.own_level, _UNAIDED_GAMES, progress.unaided
            )
        if budget.first_move_games:
            yield from _try_first_moves(progress)
        if budget.fair_games and budget.fair_simulations:
            yield from self._searched_games(progress, budget, progress.by_search)

    def _ask_the_search(self, progress: Progress) -> Generator[None, None, None]:
        if not progress.start.hands[0] & ALL_DIAMONDS:  # Then no search will find Gold.
            return
        tally = Tally()
        for _ in self._searched_games(progress, _SECOND_OPINION, tally):
            if tally.games > tally.wins[Medal.GOLD.value]:
                return
            yield
        progress.is_overruled = tally.games == tally.wins[Medal.GOLD.value]

    def _searched_games(self, progress: Progress, budget: Budget, tally: Tally) -> Iterator[None]:
        deal, conditions = progress.deal, progress.conditions
        return searched_games(self._solver, deal, conditions, budget, progress.should_stop, tally)

    def _search_open_cards(self, progress: Progress) -> Generator[None, None, None]:
        try:
            search = self._idle.pop()
        except IndexError:
            search = OpenSearch(self._network)
        try:
            search.begin(progress.start)
            for _ in search.run(progress.budget.time_limit_millis, progress.budget.node_limit):
                progress.take(search)
                yield
            progress.take(search)
        finally:
            self._idle.append(search)


def _try_first_moves(progress: Progress) -> Generator[None, None, None]:
    """Every move meets the same shuffles and the same networks."""
    games, conditions = progress.budget.first_move_games, progress.conditions
    for move in Game(progress.deal, rules=conditions.rules).legal_moves():
        tally = Tally()
        yield from network_games(progress.start, conditions.blurred, games, tally, pack_move(move))
        progress.first_moves[move] = tally
