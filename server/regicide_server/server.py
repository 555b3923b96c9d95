"""The server's life: listen, warm up, drain, stop."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from wsgiref.simple_server import WSGIServer

import grpc
from grpc_reflection.v1alpha import reflection

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_server.ops import info, logs
from regicide_server.ops.addresses import joined
from regicide_server.ops.metrics import Metrics
from regicide_server.ops.settings import Settings
from regicide_server.rpc import health, listeners
from regicide_server.rpc.auth import TokenCheck
from regicide_server.rpc.servicer import Servicer
from regicide_server.schedule import limits
from regicide_server.schedule.admission import Admission
from regicide_server.schedule.calls import Calls
from regicide_server.service import Service

SERVICE = solver_pb2.DESCRIPTOR.services_by_name["SolverService"]
SERVICE_NAME = SERVICE.full_name
SPARE_THREADS = 32
"""Threads that admitted calls can never take, for reflection and refusals."""
LAST_ANSWER_SECONDS = 1
"""For searches that were cut short to answer, and as long again for the answers to be sent."""
POLL_SECONDS = 0.01
OPTIONS = (
    ("grpc.so_reuseport", 0),  # Otherwise a second server shares the port in silence.
    ("grpc.max_receive_message_length", limits.MAX_REQUEST_BYTES),
    ("grpc.keepalive_time_ms", limits.KEEPALIVE_MILLIS),
    ("grpc.keepalive_timeout_ms", limits.KEEPALIVE_MILLIS),
    ("grpc.http2.ping_timeout_ms", limits.KEEPALIVE_MILLIS),
)


class Server:
    """Listens from the moment it is made. Searches wait, and health says so, until `warm_up`."""

    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self.is_warm = False
        self.admission = Admission(workers=settings.workers, max_calls=settings.max_calls)
        self.metrics = Metrics(self.admission)
        self.metrics_address: str | None = None
        self._scrapes: WSGIServer | None = None
        self._health = health.Health([SERVICE_NAME])
        self._grpc = self._assemble()
        self.address = listeners.listen_for_calls(self._grpc, settings)
        """HOST:PORT, with the port that was chosen if 0 was asked for."""
        self._grpc.start()
        try:
            self._listen_for_scrapes()
        except OSError:
            self._grpc.stop(None)
            raise
        self._announce()

    def warm_up(self) -> None:
        """Load or compile the solver, then start to answer."""
        self._service.warm_up()
        info.shipped_weights()
        self.is_warm = True
        self.admission.workers.open()
        self._health.report(serving=True)
        logs.logger.info("ready")

    def stop(self, hurry: Callable[[], bool] = lambda: False) -> None:
        """Let the calls in flight finish, for `drain_seconds` at most or until `hurry` says so."""
        self._health.report(serving=False)
        if self.is_warm:
            self._drain(hurry)
        self._grpc.stop(LAST_ANSWER_SECONDS if self.is_warm else None).wait()
        if self._scrapes is not None:
            self._scrapes.shutdown()
            self._scrapes.server_close()
        logs.logger.info("stopped")

    def _drain(self, hurry: Callable[[], bool]) -> None:
        in_flight, seconds = self.admission.in_flight, self._settings.drain_seconds
        first, ends = in_flight(), time.monotonic() + seconds
        logs.logger.info("draining", extra=logs.fields(calls=len(first)))
        # 1. The port stays open, so that probes see NOT_SERVING and a late call is answered.
        _wait(lambda: hurry() or first.isdisjoint(in_flight()), ends)
        # 2. The port closes and clients are told to go elsewhere, while those late calls finish.
        self._grpc.stop(seconds + 2 * LAST_ANSWER_SECONDS)
        _wait(lambda: hurry() or not in_flight(), ends)
        # 3. Whatever still searches answers with what it has.
        self.admission.cut_short()
        _wait(lambda: not in_flight(), time.monotonic() + LAST_ANSWER_SECONDS)

    def _assemble(self) -> grpc.Server:
        settings, calls = self._settings, Calls(self.admission, self.metrics)
        token, methods = settings.token, set(SERVICE.methods_by_name)
        server = grpc.server(
            ThreadPoolExecutor(settings.max_calls + SPARE_THREADS, "call"),
            interceptors=[] if token is None else [TokenCheck(token, calls, methods)],
            options=OPTIONS,
        )
        servicer = Servicer(self._service, calls, settings)
        solver_pb2_grpc.add_SolverServiceServicer_to_server(servicer, server)
        self._health.add_to(server)
        names = [SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, server)
        return server

    def _listen_for_scrapes(self) -> None:
        host, port = self._settings.metrics_host, self._settings.metrics_port
        if port is not None:
            self._scrapes = listeners.listen_for_scrapes(self.metrics.registry, host, port)
            self.metrics_address = joined(host, self._scrapes.server_port)

    def _announce(self) -> None:
        settings = self._settings
        extra = logs.fields(
            address=self.address,
            metrics_address=self.metrics_address,
            version=info.version(),
            workers=settings.workers,
            max_calls=settings.max_calls,
            tls=settings.tls_cert is not None,
            requires_certificate=settings.tls_client_ca is not None,
            requires_token=settings.token is not None,
        )
        logs.logger.info("listening", extra=extra)
        for exposure in listeners.exposures(settings):
            logs.logger.warning(exposure)


def _wait(is_done: Callable[[], bool], until: float) -> None:
    while not is_done() and time.monotonic() < until:
        time.sleep(POLL_SECONDS)
