"""A 10 s search that meets a 300 ms deadline, and one that is cancelled."""

import time
from collections.abc import Iterator

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Stub, ask, connected
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import Served, serving

CALLS = 20
DEADLINE_MILLIS = 300
SEARCH = workload.long_search(10_000)
BEFORE_CANCEL_SECONDS = 0.1
WATCH_SECONDS = 0.25


def measure(scale: Scale) -> Iterator[Figure]:
    calls = scale.of(CALLS, least=2)
    with serving() as served, connected(served.address) as stub:
        outcomes = [ask(stub, SEARCH, DEADLINE_MILLIS / 1000) for _ in range(calls)]
        after_cancel = [_cpu_millis_after_cancel(served, stub) for _ in range(calls)]
    late = sum(not (o.response and workload.is_legal(o.request, o.response)) for o in outcomes)
    yield Figure(f"of {calls} calls, without an answer in time", late, most=0)
    yield Figure("answer, slowest", max(o.millis for o in outcomes), "ms", most=DEADLINE_MILLIS)
    yield Figure("core time used after a cancel, most", max(after_cancel), "ms", most=50)


def _cpu_millis_after_cancel(served: Served, stub: Stub) -> float:
    call = stub.Recommend.future(SEARCH, timeout=PATIENCE)
    time.sleep(BEFORE_CANCEL_SECONDS)
    before = served.cpu_seconds()
    if not call.cancel():
        raise SystemExit("the search ended before it could be cancelled")
    time.sleep(WATCH_SECONDS)
    return 1000 * (served.cpu_seconds() - before)
