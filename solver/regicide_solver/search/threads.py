"""Runs the searchers of one request side by side, and stops them on time.

Each has its own tree, its own worlds and a fixed share of the simulations (root parallelism), so a
count budget gives the same result however many of them get to run at once.
"""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from regicide_solver.advice import MAX_SIMULATIONS, Limit, StopReason
from regicide_solver.search.request import Request
from regicide_solver.search.searcher import Searcher

_SLICE_SECONDS = 0.003
"""Between slices, Python looks at the clock and asks the caller whether to go on."""
_LONGEST_SILENCE_SECONDS = 0.5
"""Reports come at each doubling of the time spent, and at least this often."""

_Share = tuple[Searcher, int]


def run_threads(
    searchers: Sequence[Searcher],
    request: Request,
    limit: Limit,
    started: float,
    first_report: float,
) -> Iterator[StopReason]:
    """Searches until a bound is reached, and yields why. The time counts from `started`.

    From `first_report` seconds on it also pauses now and then, to yield `NOT_STOPPED`.
    """
    most = MAX_SIMULATIONS if limit.simulations is None else limit.simulations
    shares = [
        (each, len(range(place, most, len(searchers)))) for place, each in enumerate(searchers)
    ]
    deadline = math.inf if limit.millis is None else started + limit.millis / 1000
    report_at, spare_threads = started + first_report, request.options.spare_threads
    with ThreadPoolExecutor(len(searchers), "search") if searchers[1:] else nullcontext() as pool:
        while not searchers[0].is_decided:
            busy, now = list(filter(_has_work, shares)), time.perf_counter()
            if not busy or now >= deadline:
                yield StopReason.TIME if busy else StopReason.SIMULATIONS
                return
            if request.options.is_interrupted():
                yield StopReason.INTERRUPTED
                return
            if now >= report_at:
                yield StopReason.NOT_STOPPED
                now = time.perf_counter()
                report_at = now + min(now - started, _LONGEST_SILENCE_SECONDS)
            spare = max(spare_threads(), 0) if spare_threads and len(busy) > 1 else len(busy)
            _advance(pool, busy[: 1 + spare], max(min(_SLICE_SECONDS, deadline - now), 0.0))
    yield StopReason.DECIDED


def _has_work(share: _Share) -> bool:
    searcher, simulations = share
    return searcher.simulations < simulations and not searcher.is_decided


def _advance(pool: ThreadPoolExecutor | None, shares: Sequence[_Share], seconds: float) -> None:
    """The first share is searched on the caller's thread."""
    (own, own_share), *others = shares
    slices = [pool.submit(each.advance, seconds, share) for each, share in others] if pool else []
    own.advance(seconds, own_share)
    for running in slices:
        running.result()
