"""Making calls, from one client or many, and noting how each one ends."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import TypeVar

import grpc

from benchmarks.load.http_client import HttpClient
from regicide_api.v1 import solver_pb2, solver_pb2_grpc

Result = TypeVar("Result")
Stub = solver_pb2_grpc.SolverServiceStub
Client = Stub | HttpClient

PATIENCE = 30
"""Seconds. The deadline of calls whose deadline is not the point."""


@dataclass(frozen=True, slots=True)
class Outcome:
    request: solver_pb2.RecommendRequest
    code: grpc.StatusCode
    millis: float
    response: solver_pb2.RecommendResponse | None


@contextmanager
def connected(target: str, *options: tuple[str, str]) -> Iterator[Stub]:
    """With a connection of its own, as a separate program would have."""
    with grpc.insecure_channel(
        target, [("grpc.use_local_subchannel_pool", 1), *options]
    ) as channel:
        stub = Stub(channel)
        stub.GetServerInfo(solver_pb2.GetServerInfoRequest(), timeout=PATIENCE)
        yield stub


@contextmanager
def connected_to(target: str) -> Iterator[Client]:
    """A URL is the HTTP transport's."""
    if not target.startswith("http"):
        with connected(target) as stub:
            yield stub
        return
    with closing(HttpClient(target)) as client:
        client.call("GetServerInfo", solver_pb2.GetServerInfoRequest(), PATIENCE)
        yield client


def ask(stub: Client, request: solver_pb2.RecommendRequest, timeout: float = PATIENCE) -> Outcome:
    began = time.perf_counter()
    try:
        response, code = stub.Recommend(request, timeout=timeout), grpc.StatusCode.OK
    except grpc.RpcError as error:
        response, code = None, error.code()
    return Outcome(request, code, 1000 * (time.perf_counter() - began), response)


def millis_of(stub: Client, requests: Sequence[solver_pb2.RecommendRequest]) -> list[float]:
    """Of calls made one after another, all of which must be answered."""
    outcomes = [ask(stub, request) for request in requests]
    if failures := [outcome.code.name for outcome in outcomes if outcome.response is None]:
        raise SystemExit(f"a call failed with {failures[0]}")
    return [outcome.millis for outcome in outcomes]


def together(clients: int, work: Callable[[int], list[Result]]) -> list[Result]:
    """Start `work` for every client's number at the same moment, and join the results."""
    start = threading.Barrier(clients)

    def client(number: int) -> list[Result]:
        start.wait()
        return work(number)

    with ThreadPoolExecutor(clients) as pool:
        return [result for results in pool.map(client, range(clients)) for result in results]
