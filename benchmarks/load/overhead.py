"""The server's CPU time for a hint, apart from search and planner.

The hints have a limit of 0 simulations. What search and planning even they need is timed inside
the server and subtracted. That leaves gRPC, admission, checks, conversion, description and metrics.
"""

import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import grpc
import numpy as np

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Stub
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import SERVE, serving
from benchmarks.prober import health_check

HINTS = 3000
BATCH = 10
"""Calls between readings of the clock, which lags for a thread that is still running."""


def measure(scale: Scale) -> Iterator[Figure]:
    requests = workload.hints(scale.of(HINTS, least=200), simulations=0)
    with tempfile.NamedTemporaryFile() as file:
        exempt = np.memmap(file.name, np.float64, "w+", shape=(1,))
        module = ("benchmarks.timed_server", file.name, *SERVE[1:])
        with serving(module=module) as served, grpc.insecure_channel(served.address) as channel:
            recommend = Stub(channel).Recommend
            hints = [partial(recommend, request, timeout=PATIENCE) for request in requests]
            whole = _median_millis(hints, served.cpu_seconds)
            apart = _median_millis(hints, lambda: served.cpu_seconds() - exempt[0])
            floor = _median_millis([health_check(channel)] * len(hints), served.cpu_seconds)
    yield Figure("server CPU for a hint of 0 simulations, median", whole, "ms")
    yield Figure("apart from search and planner", apart, "ms", most=1)
    yield Figure("server CPU for a health check, which is gRPC alone", floor, "ms")
    yield Figure("the former against a health check", apart / floor, "x")


def _median_millis(calls: Sequence[Callable[[], object]], clock: Callable[[], float]) -> float:
    for call in calls[: len(workload.positions())]:
        call()
    return statistics.median(batch_millis(calls, clock))


def batch_millis(calls: Sequence[Callable[[], object]], clock: Callable[[], float]) -> list[float]:
    """The mean cost of a call in each batch."""
    costs = []
    for first in range(0, len(calls), BATCH):
        batch, before = calls[first : first + BATCH], clock()
        for call in batch:
            call()
        costs.append(1000 * (clock() - before) / len(batch))
    return costs
