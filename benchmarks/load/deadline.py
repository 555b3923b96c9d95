"""A 10 s search that meets a 300 ms deadline, and one that is cancelled."""

import time
from collections.abc import Callable, Iterator

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Client, Outcome, ask, connected_to, together
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.http_client import HttpClient
from benchmarks.load.servers import Served, serving

CALLS = 20
DEADLINE_MILLIS = 300
SEARCH = workload.long_search(10_000)
BEFORE_CANCEL_SECONDS = 0.1
WATCH_SECONDS = 0.25


def measure(scale: Scale) -> Iterator[Figure]:
    calls = scale.of(CALLS, least=2)
    with serving() as served:
        targets = served.targets(scale.transports)
        outcomes = together(len(targets), lambda transport: _hurried(targets[transport], calls))
        after_cancel = [_cpu_millis_after_cancel(served, to) for to in targets * calls]
    late = sum(not (o.response and workload.is_legal(o.request, o.response)) for o in outcomes)
    yield Figure(f"of {len(outcomes)} calls, without an answer in time", late, most=0)
    yield Figure("answer, slowest", max(o.millis for o in outcomes), "ms", most=DEADLINE_MILLIS)
    yield Figure("core time used after a cancel, most", max(after_cancel), "ms", most=50)


def _hurried(target: str, calls: int) -> list[Outcome]:
    with connected_to(target) as client:
        return [ask(client, SEARCH, DEADLINE_MILLIS / 1000) for _ in range(calls)]


def _cpu_millis_after_cancel(served: Served, target: str) -> float:
    with connected_to(target) as client:
        cancel, idle = _begun(client), served.cpu_seconds()
        time.sleep(BEFORE_CANCEL_SECONDS)
        if (before := served.cpu_seconds()) - idle < BEFORE_CANCEL_SECONDS / 4:
            raise SystemExit("no search ran, so none could be cancelled")
        cancel()
        time.sleep(WATCH_SECONDS)
        return 1000 * (served.cpu_seconds() - before)


def _begun(client: Client) -> Callable[[], object]:
    """Gives what cancels the search."""
    if not isinstance(client, HttpClient):
        return client.Recommend.future(SEARCH, timeout=PATIENCE).cancel
    client.begin(SEARCH, PATIENCE)
    return client.close
