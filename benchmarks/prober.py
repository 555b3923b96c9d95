"""Times health checks from a process of its own, so that the load's clients cannot delay them."""

import math
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import grpc

INTERVAL_SECONDS = 0.02
TIMEOUT_SECONDS = 10


@contextmanager
def probing(address: str) -> Iterator[list[float]]:
    """Gives a list that afterwards holds each check's milliseconds, infinite if it failed."""
    command, millis = (sys.executable, "-m", __name__, address), list[float]()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as prober:
        assert prober.stdout is not None
        prober.stdout.readline()
        yield millis
        millis.extend(map(float, prober.communicate()[0].split()))


def health_check(channel: grpc.Channel) -> Callable[[], object]:
    """Asks about the whole server, which takes an empty request."""
    check: grpc.UnaryUnaryMultiCallable[bytes, bytes]
    check = channel.unary_unary("/grpc.health.v1.Health/Check")
    return lambda: check(b"", timeout=TIMEOUT_SECONDS)


def _timed(check: Callable[[], object]) -> float:
    began = time.perf_counter()
    try:
        check()
    except grpc.RpcError:
        return math.inf
    return 1000 * (time.perf_counter() - began)


def _probe_until_stdin_closes(address: str) -> None:
    with grpc.insecure_channel(address) as channel:
        check = health_check(channel)
        _timed(check)
        print("connected", flush=True)
        millis = [_timed(check)]
        while not select.select([sys.stdin], [], [], INTERVAL_SECONDS)[0]:
            millis.append(_timed(check))
    print(*millis)


if __name__ == "__main__":
    _probe_until_stdin_closes(sys.argv[1])
