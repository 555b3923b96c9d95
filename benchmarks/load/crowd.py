"""200 clients start at once, and each asks for default hints back to back with a 1 s deadline."""

import statistics
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle, islice

import grpc

from benchmarks.load import workload
from benchmarks.load.clients import Outcome, ask, connected_to, together
from benchmarks.load.figures import Figure, Scale, percentile
from benchmarks.load.servers import serving
from benchmarks.prober import probing
from regicide_api.v1 import solver_pb2

CLIENTS = 200
CALLS_EACH = 25
DEADLINE_SECONDS = 1
QUICK_REFUSAL_MILLIS = 100


def measure(scale: Scale) -> Iterator[Figure]:
    requests = workload.hints(CLIENTS * scale.of(CALLS_EACH, least=2))
    with serving() as served, ExitStack() as stack:
        targets = islice(cycle(served.targets(scale.transports)), CLIENTS)
        stubs = [stack.enter_context(connected_to(target)) for target in targets]
        before = served.cpu_seconds()
        with probing(served.address) as health:
            outcomes = together(
                CLIENTS,
                lambda n: [ask(stubs[n], r, DEADLINE_SECONDS) for r in requests[n::CLIENTS]],
            )
        cpu_millis = 1000 * (served.cpu_seconds() - before)
        peak = served.megabytes(peak=True)
    yield from _of_calls(outcomes)
    yield Figure(
        "server CPU for a call, planner and search included", cpu_millis / len(outcomes), "ms"
    )
    yield Figure("health check, median", statistics.median(health), "ms")
    yield Figure("health check, slowest", max(health), "ms", most=100)
    yield Figure("server's peak memory", peak, "MB")


def _of_calls(outcomes: Sequence[Outcome]) -> Iterator[Figure]:
    stats = [
        o.response.stats
        for o in outcomes
        if o.response and workload.is_legal(o.request, o.response)
    ]
    refused = sum(
        o.code is grpc.StatusCode.RESOURCE_EXHAUSTED and o.millis <= QUICK_REFUSAL_MILLIS
        for o in outcomes
    )
    shortened = sum(s.stop_reason == solver_pb2.STOP_REASON_LOAD for s in stats)
    yield Figure("calls", len(outcomes))
    yield Figure("with a legal answer", 100 * len(stats) / len(outcomes), "%", least=95)
    yield Figure(
        "with neither that nor a quick refusal", len(outcomes) - len(stats) - refused, most=0
    )
    yield Figure("shortened for load", 100 * shortened / len(outcomes), "%")
    yield Figure(
        "simulations in an answer, mean", sum(s.simulations for s in stats) / max(len(stats), 1)
    )
    yield Figure("call, 99th percentile", percentile([o.millis for o in outcomes], 99), "ms")
