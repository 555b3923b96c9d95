"""The analyst: a deal goes in, and its analysis comes out."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import islice

from regicide_engine.deal import Deal
from regicide_engine.move import pack_move
from regicide_solver.analysis.difficulty import needs_more_games
from regicide_solver.analysis.fair_play import (
    Tally,
    games_to_the_kings,
    network_games,
    searched_games,
    unaided_games,
)
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.progress import Progress
from regicide_solver.analysis.results import Analysis, Budget, Conditions
from regicide_solver.analysis.scales import scale_for
from regicide_solver.network.skills import judgement
from regicide_solver.solver import Solver

_REPORT_SECONDS = 0.2
_UNAIDED_GAMES = 400
_SHORT_GAMES_AT_ONCE = 4
_MOST_SHORT_GAMES = 3
"""For each game of fair play."""


class Analyst:
    """Analyses any number of deals. Threads may share it, and then work in parallel."""

    def __init__(self) -> None:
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
        """Raises `InputError` for a deal that does not fit the table.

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
        budget, conditions, start = progress.budget, progress.conditions, progress.start
        if conditions.players == 1:
            yield from self._search_open_cards(progress)
        if budget.fair_games:
            yield from _play_fairly(progress)
        if conditions.own_level is not None:
            yield from unaided_games(
                start, conditions.blurred, conditions.own_level, _UNAIDED_GAMES, progress.unaided
            )
        if budget.first_move_games:
            yield from _try_first_moves(progress)
        if budget.fair_games and budget.fair_simulations:
            deal, should_stop, tally = progress.deal, progress.should_stop, progress.by_search
            yield from searched_games(self._solver, deal, conditions, budget, should_stop, tally)

    def _search_open_cards(self, progress: Progress) -> Generator[None, None, None]:
        try:
            search = self._idle.pop()
        except IndexError:
            search = OpenSearch(judgement(1))
        try:
            search.begin(progress.start)
            for _ in search.run(progress.budget.time_limit_millis, progress.budget.node_limit):
                progress.take(search)
                yield
            progress.take(search)
        finally:
            self._idle.append(search)


def _play_fairly(progress: Progress) -> Generator[None, None, None]:
    """Short games follow while the difficulty is unsure.

    They are left out of the counts, which stopping on their results would bias.
    """
    start, blurred, tally = progress.start, progress.conditions.blurred, progress.by_network
    games = progress.budget.fair_games
    progress.scale = yield from scale_for(progress.conditions)
    yield from network_games(start, blurred, games, tally)
    more = games_to_the_kings(start, blurred, range(games, games + _MOST_SHORT_GAMES * games))
    while needs_more_games(tally.hardships, progress.scale):
        if not (hardships := list(islice(more, _SHORT_GAMES_AT_ONCE))):
            return
        tally.hardships += hardships
        yield


def _try_first_moves(progress: Progress) -> Generator[None, None, None]:
    """Every move meets the same shuffles and the same noise."""
    games, conditions = progress.budget.first_move_games, progress.conditions
    for move in conditions.game_of(progress.deal).legal_moves():
        tally = Tally()
        yield from network_games(progress.start, conditions.blurred, games, tally, pack_move(move))
        progress.first_moves[move] = tally
