"""Default hints through each transport in turn, from one client."""

import statistics
from collections.abc import Iterator

from benchmarks.load import workload
from benchmarks.load.clients import connected, connected_to, millis_of
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import serving

HINTS = 150


def measure(scale: Scale) -> Iterator[Figure]:
    with serving() as served, connected(served.address) as rpc, connected_to(served.url) as http:
        rounds = [
            [millis_of(client, [request])[0] for client in (rpc, http)]
            for request in workload.hints(scale.of(HINTS))
        ]
    over_grpc, over_http = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("a default hint over gRPC, median", over_grpc, "ms")
    yield Figure("over HTTP, against that", over_http / over_grpc, "x", most=1.03)
