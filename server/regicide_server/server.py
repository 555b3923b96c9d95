"""The server's life: listen, warm up, stop."""

import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_server import limits
from regicide_server.rpc import Servicer
from regicide_server.service import Service

SERVICE_NAME = solver_pb2.DESCRIPTOR.services_by_name["SolverService"].full_name
SPARE_THREADS = 32
"""Threads that solver calls can never take, for health checks, reflection and refusals."""
GRACE_SECONDS = 5


class Server:
    """Listens from the moment it is made. Searches wait, and health says so, until `warm_up`."""

    def __init__(self, service: Service, *, host: str, port: int) -> None:
        self._service = service
        self._released = threading.Event()
        self._stopping = threading.Event()
        self._searches = ThreadPoolExecutor(
            limits.SEARCHES_PER_CORE * _usable_cores(), "search", initializer=self._released.wait
        )
        self._health = health.HealthServicer()
        self._report(serving=False)
        self._grpc = self._assemble()
        self.address = _listen(self._grpc, host, port)
        """HOST:PORT, with the port that was chosen if 0 was asked for."""
        self._grpc.start()

    @property
    def is_warm(self) -> bool:
        return self._released.is_set()

    def warm_up(self) -> None:
        """Load or compile the solver, then start to answer."""
        self._service.warm_up()
        self._released.set()
        self._report(serving=True)

    def stop(self) -> None:
        """Take no more calls, and let each search answer with what it has."""
        self._health.enter_graceful_shutdown()
        self._stopping.set()
        self._grpc.stop(GRACE_SECONDS if self.is_warm else 0).wait()
        self._searches.shutdown(wait=False, cancel_futures=True)
        self._released.set()
        self._searches.shutdown()

    def _assemble(self) -> grpc.Server:
        server = grpc.server(
            ThreadPoolExecutor(limits.MAX_CALLS + SPARE_THREADS, "call"),
            options=[
                ("grpc.so_reuseport", 0),  # Otherwise a second server shares the port in silence.
                ("grpc.max_receive_message_length", limits.MAX_REQUEST_BYTES),
            ],
        )
        servicer = Servicer(self._service, self._searches, self._stopping)
        solver_pb2_grpc.add_SolverServiceServicer_to_server(servicer, server)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        names = [SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, server)
        return server

    def _report(self, *, serving: bool) -> None:
        response = health_pb2.HealthCheckResponse
        for name in (health.OVERALL_HEALTH, SERVICE_NAME):
            self._health.set(name, response.SERVING if serving else response.NOT_SERVING)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _listen(server: grpc.Server, host: str, port: int) -> str:
    """Bind, and return the address. Raises OSError with the cause if that cannot be done."""
    host = host.strip("[]")
    prefix = f"[{host}]:" if ":" in host else f"{host}:"
    try:
        # gRPC does not say why a bind failed, so a plain socket tries first.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
        return f"{prefix}{server.add_insecure_port(f'{prefix}{port}')}"
    except (OSError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        reason = (cause or "the address cannot be bound").partition(" (while")[0]
        raise OSError(f"cannot listen on {prefix}{port}: {reason}") from error
