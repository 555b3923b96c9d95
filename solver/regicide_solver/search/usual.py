"""The choices of a short search with a fixed seed. Hints lean to them, and so seldom vary."""

import math
import time
from contextlib import ExitStack

from regicide_solver.advice import Limit
from regicide_solver.kernel.tree.standings import NO_REPLY
from regicide_solver.search.ranking import RankedMove, Ranking
from regicide_solver.search.request import Request
from regicide_solver.search.taste import Taste
from regicide_solver.search.threads import run_threads

_MOST_SIMULATIONS, _SHARE, _A_MILLISECOND = 300, 0.1, 2
"""It gets a share of the request's simulations, or so many for each of its milliseconds."""
_MOST_TIME = 0.25
"""Of the request's. Only a slow processor needs as much."""


class UsualChoices:
    """In a position and the next. The next hint makes that same search, and so keeps the plan."""

    def __init__(self, request: Request, taste: Taste) -> None:
        self._request, self._taste = request, taste
        self._after: dict[int, RankedMove] = {}
        self.move: int | None = None
        if request.planned is None:  # A plan takes its place.
            first = self._choice(taste)
            self.move = first.move
            self.after(first)  # Now, while there is time.

    def after(self, first: RankedMove) -> RankedMove | None:
        """If the same seat goes on, with no new card."""
        if first.reply != NO_REPLY and first.move not in self._after:
            self._after[first.move] = self._choice(self._taste.after(first.move))
        return self._after.get(first.move)

    def _choice(self, taste: Taste) -> RankedMove:
        task, network, limit = taste.task, taste.weights.network, _part_of(self._request.limit)
        with ExitStack() as loans:
            searcher = taste.pools.searchers.borrow(loans)
            spare = searcher.spare_payments(network, task) if limit.simulations else []
            searcher.begin(network, task, task.moves + spare, named=0, seed=0)
            list(run_threads([searcher], self._request, limit, time.perf_counter(), math.inf))
            return Ranking([searcher], taste=taste).first


def _part_of(whole: Limit) -> Limit:
    shares = (whole.simulations, _SHARE), (whole.millis, _A_MILLISECOND)
    simulations = min(int(amount * share) for amount, share in shares if amount is not None)
    millis = whole.millis and math.ceil(_MOST_TIME * whole.millis)
    return Limit(simulations=min(simulations, _MOST_SIMULATIONS), millis=millis)
