"""The server's CPU time for a hint, apart from search and planner.

The hints have a limit of 0 simulations. What search and planning even they need is timed in this
process and subtracted, which leaves gRPC, admission, checks, conversion, description and metrics.
"""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pkgutil import resolve_name
from unittest import mock

import grpc

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Stub
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.prober import health_check
from benchmarks.load.servers import serving
from regicide_server.states import read_state
from regicide_solver import Limit

HINTS = 3000
BATCH = 10
"""Calls between readings of the clock, which lags for a thread that is still running."""
SEARCH_AND_PLANNER = (
    "regicide_solver.searcher.advance_search",
    "regicide_solver.searcher.choose_discard",
    "regicide_solver.candidates.covers",
)


def measure(scale: Scale) -> Iterator[Figure]:
    requests = workload.hints(scale.of(HINTS, least=200), simulations=0)
    with serving() as served, grpc.insecure_channel(served.address) as channel:
        recommend = Stub(channel).Recommend
        hints = [partial(recommend, request, timeout=PATIENCE) for request in requests]
        checks = [health_check(channel)] * len(hints)
        whole = _median_millis(hints, served.cpu_seconds)
        floor = _median_millis(checks, served.cpu_seconds)
    advise = partial(workload.solver().recommend, limit=Limit(simulations=0), seed=1)
    direct = [partial(advise, read_state(request.state)) for request in requests]
    yield Figure("server CPU for a hint of 0 simulations, median", whole, "ms")
    yield Figure("apart from search and planner", whole - _exempt_millis(direct), "ms", most=1)
    yield Figure("the same hint from the library", _median_millis(direct, time.thread_time), "ms")
    yield Figure("server CPU for a health check, which is gRPC alone", floor, "ms")
    yield Figure("hint against health check", whole / floor, "x")


def _exempt_millis(calls: Sequence[Callable[[], object]]) -> float:
    spent = 0.0

    def timed(function: Callable[..., object], *arguments: object) -> object:
        nonlocal spent
        began = time.thread_time()
        result = function(*arguments)
        spent += time.thread_time() - began
        return result

    with ExitStack() as patches:
        for name in SEARCH_AND_PLANNER:
            patches.enter_context(mock.patch(name, partial(timed, resolve_name(name))))
        return _median_millis(calls, lambda: spent)


def _median_millis(calls: Sequence[Callable[[], object]], clock: Callable[[], float]) -> float:
    for call in calls[: len(workload.positions())]:
        call()
    costs = []
    for first in range(0, len(calls), BATCH):
        batch, before = calls[first : first + BATCH], clock()
        for call in batch:
            call()
        costs.append(1000 * (clock() - before) / len(batch))
    return statistics.median(costs)
