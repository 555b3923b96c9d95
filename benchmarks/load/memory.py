"""The server's memory over many calls of every kind, and during the longest search."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import grpc

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Stub, ask, connected, together
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import Served, serving
from regicide_api.v1 import solver_pb2
from regicide_solver.advice import MAX_MILLIS

CALLS = 100_000
CLIENTS = 4
CAP_MEGABYTES = 500
SIMULATIONS = 2


def measure(scale: Scale) -> Iterator[Figure]:
    calls = scale.of(CALLS)
    with serving() as served, connected(served.address) as stub:
        mix = _mix(stub)
        _send(mix, calls // 10)
        early = served.megabytes()
        _send(mix, calls - calls // 10)
        late = served.megabytes()
        yield Figure(f"memory after {calls // 10:,} calls", early, "MB")
        yield Figure(f"memory after {calls:,} calls", late, "MB")
        yield Figure("growth", 100 * (late / early - 1), "%", most=10)
        yield from _longest_search(served, stub, scale.search_seconds)


def _mix(stub: Stub) -> list[Callable[[], object]]:
    """Of every ten calls, seven are hints, one a stream, one a discard plan and one bad input."""
    hints = workload.hints(10 * len(workload.positions()), simulations=SIMULATIONS)
    kinds = [*[_hint] * 7, _stream, _discard, _bad_input]
    return [partial(kinds[n % len(kinds)], stub, request) for n, request in enumerate(hints)]


def _hint(stub: Stub, request: solver_pb2.RecommendRequest) -> None:
    stub.Recommend(request, timeout=PATIENCE)


def _stream(stub: Stub, request: solver_pb2.RecommendRequest) -> None:
    streamed = solver_pb2.StreamRecommendRequest(state=request.state, limit=request.limit)
    list(stub.StreamRecommend(streamed, timeout=PATIENCE))


def _discard(stub: Stub, request: solver_pb2.RecommendRequest) -> None:
    plan = solver_pb2.PlanDiscardRequest(hand=request.state.hand, attack=10)
    stub.PlanDiscard(plan, timeout=PATIENCE)


def _bad_input(stub: Stub, request: solver_pb2.RecommendRequest) -> None:
    outcome = ask(stub, solver_pb2.RecommendRequest(state=request.state, top=0))
    if outcome.code is not grpc.StatusCode.INVALID_ARGUMENT:
        raise SystemExit(f"bad input ended with {outcome.code.name}")


def _send(mix: Sequence[Callable[[], object]], calls: int) -> None:
    together(CLIENTS, lambda first: [mix[n % len(mix)]() for n in range(first, calls, CLIENTS)])


def _longest_search(served: Served, stub: Stub, seconds: int) -> Iterator[Figure]:
    before = served.megabytes()
    stats = stub.Recommend(workload.long_search(MAX_MILLIS), timeout=seconds).stats
    yield Figure(f"simulations in {seconds} s of the longest search", stats.simulations)
    yield Figure("memory that it added", served.megabytes() - before, "MB")
    yield Figure("server's peak memory", served.megabytes(peak=True), "MB", most=CAP_MEGABYTES)
