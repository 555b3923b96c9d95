"""Default hints while deal analyses keep every core busy, against the same on an idle server."""

import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import grpc

from benchmarks.load import workload
from benchmarks.load.clients import connected, millis_of
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import Served, serving
from regicide_api.v1 import analysis_pb2
from regicide_solver.analysis.results import MAX_FAIR_GAMES

HINTS = 50
ANALYSES = 16
"""Far more work than the server's two cores finish while the hints are timed."""
WATCH_SECONDS = 0.5


def measure(scale: Scale) -> Iterator[Figure]:
    requests = workload.hints(scale.of(HINTS, least=5))
    with serving() as served, connected(served.address) as stub:
        idle = millis_of(stub, requests)
        with _analysing(served):
            before = _cores_in_use(served)
            busy = millis_of(stub, requests)
            cores = min(before, _cores_in_use(served))
    yield Figure("of two cores, in use by AnalyzeDeal calls", cores, least=1.8)
    yield Figure("default hint, slowest", max(busy), "ms", most=250)
    yield Figure(
        "median, against an idle server", statistics.median(busy) / statistics.median(idle), "x"
    )


@contextmanager
def _analysing(served: Served) -> Iterator[None]:
    """The calls that are left at the end are cancelled."""
    request = analysis_pb2.AnalyzeDealRequest(fair_games=MAX_FAIR_GAMES)
    with connected(served.address) as stub:
        for _ in range(ANALYSES):
            call = stub.AnalyzeDeal(request)
            threading.Thread(target=_read_to_the_end, args=(call,), daemon=True).start()
        yield


def _read_to_the_end(call: Iterator[analysis_pb2.AnalyzeDealResponse]) -> None:
    with suppress(grpc.RpcError):
        list(call)


def _cores_in_use(served: Served) -> float:
    began, before = time.perf_counter(), served.cpu_seconds()
    time.sleep(WATCH_SECONDS)
    return (served.cpu_seconds() - before) / (time.perf_counter() - began)
