"""Default hints while background work keeps every core busy, against the same on an idle server."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.load import workload
from benchmarks.load.clients import connected, millis_of
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import Served, serving

HINTS = 50
WATCH_SECONDS = 0.5


def measure(scale: Scale) -> Iterator[Figure]:
    requests = workload.hints(scale.of(HINTS, least=5))
    with serving() as served, connected(served.address) as stub:
        idle = millis_of(stub, requests)
    with (
        serving(module=["benchmarks.load.busy_server"]) as served,
        connected(served.address) as stub,
    ):
        before = _cores_in_use(served)
        busy = millis_of(stub, requests)
        cores = min(before, _cores_in_use(served))
    yield Figure("of two cores, in use by background searches", cores, least=1.8)
    yield Figure("default hint, slowest", max(busy), "ms", most=250)
    yield Figure(
        "median, against an idle server", statistics.median(busy) / statistics.median(idle), "x"
    )


def _cores_in_use(served: Served) -> float:
    began, before = time.perf_counter(), served.cpu_seconds()
    time.sleep(WATCH_SECONDS)
    return (served.cpu_seconds() - before) / (time.perf_counter() - began)
