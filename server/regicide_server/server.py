"""The server's life: listen, load, drain, stop."""

import time
from collections.abc import Callable
from http.server import HTTPServer
from typing import TYPE_CHECKING, Protocol

from regicide_server.dispatch import Dispatcher
from regicide_server.ops import logs, ports
from regicide_server.ops.addresses import joined
from regicide_server.ops.credentials import read_server_tls
from regicide_server.ops.metrics import Metrics
from regicide_server.ops.settings import Settings
from regicide_server.schedule.admission import Admission
from regicide_service.handlers import Service
from regicide_service.version import version

if TYPE_CHECKING:
    from starlette.types import ASGIApp

LAST_ANSWER_SECONDS = 1.0
"""For searches that were cut short to answer, and for their answers to be read."""
ABORT_SECONDS = 0.3
POLL_SECONDS = 0.01


class Transport(Protocol):
    """One port's protocol. It listens from the moment it is made, and none of these blocks."""

    def report(self, *, serving: bool) -> None:
        """What health checks are to say."""

    def close(self) -> None:
        """Take no more calls, and stop when those in flight have ended."""

    def abort(self) -> None:
        """After `close`: end those calls too."""

    def has_stopped(self) -> bool: ...


class Server:
    """Listens from the moment it is made. Searches wait, and health says so, until `warm_up`.

    The HTTP transport hands `site` the paths that it has no use for.
    """

    def __init__(self, service: Service, settings: Settings, site: "ASGIApp | None" = None) -> None:
        self._service = service
        self._settings = settings
        self._is_serving = False
        self.admission = Admission(workers=settings.workers, max_calls=settings.max_calls)
        self.metrics = Metrics(self.admission)
        self.address: str | None = None
        """gRPC's HOST:PORT. This and the next two have the chosen port if 0 was asked for."""
        self.http_url: str | None = None
        self.metrics_address: str | None = None
        self._transports: list[Transport] = []
        self._side_ports: list[HTTPServer] = []
        try:
            self._open_transports(site)
            self._open_side_ports()
        except OSError:
            self._shut_transports()
            raise
        self._announce()

    def warm_up(self) -> None:
        """Load the networks, then start to answer."""
        self._service.solver.warm_up()
        self.admission.workers.open()
        self._report(serving=True)
        logs.logger.info("ready")

    def stop(self, hurry: Callable[[], bool] = lambda: False) -> None:
        """Let the calls in flight finish, for `drain_seconds` at most or until `hurry` says so."""
        if self._is_serving:
            self._report(serving=False)
            self._drain(hurry)
        self._shut_transports()
        logs.logger.info("stopped")

    def _report(self, *, serving: bool) -> None:
        self._is_serving = serving
        for transport in self._transports:
            transport.report(serving=serving)

    def _drain(self, hurry: Callable[[], bool]) -> None:
        in_flight = self.admission.in_flight
        first, ends = in_flight(), time.monotonic() + self._settings.drain_seconds
        logs.logger.info("draining", extra=logs.fields(calls=len(first)))
        # 1. The ports stay open, so that probes see NOT_SERVING and a late call is answered.
        _wait(lambda: hurry() or first.isdisjoint(in_flight()), ends)
        # 2. They close and clients are told to go elsewhere, while those late calls finish.
        for transport in self._transports:
            transport.close()
        _wait(lambda: hurry() or not in_flight(), ends)
        # 3. Whatever still searches answers with what it has.
        self.admission.cut_short()
        _wait(self._have_transports_stopped, time.monotonic() + LAST_ANSWER_SECONDS)

    def _shut_transports(self) -> None:
        for transport in self._transports:
            transport.close()
            transport.abort()
        _wait(self._have_transports_stopped, time.monotonic() + ABORT_SECONDS)
        for side_port in self._side_ports:
            side_port.shutdown()
            side_port.server_close()

    def _have_transports_stopped(self) -> bool:
        return all(transport.has_stopped() for transport in self._transports)

    def _open_transports(self, site: "ASGIApp | None") -> None:
        """Each is imported only if it is wanted."""
        settings = self._settings
        tls = read_server_tls(settings.tls_cert, settings.tls_key, settings.tls_client_ca)
        dispatcher = Dispatcher(self._service, self.admission, self.metrics, settings.token)
        if settings.port is not None:
            from regicide_server.rpc.transport import GrpcTransport

            rpc = GrpcTransport(dispatcher, settings.host, settings.port, tls)
            self._transports.append(rpc)
            self.address = rpc.address
        if settings.http_port is not None:
            from regicide_server.http.transport import HttpTransport

            http = HttpTransport(dispatcher, settings, settings.http_port, site)
            self._transports.append(http)
            self.http_url = f"{'https' if tls else 'http'}://{http.address}"

    def _open_side_ports(self) -> None:
        host, port = self._settings.metrics_host, self._settings.metrics_port
        if port is not None:
            self._side_ports.append(ports.listen_for_scrapes(self.metrics.registry, host, port))
            self.metrics_address = joined(host, self._side_ports[-1].server_port)
        if (port := self._settings.health_port) is not None:
            self._side_ports.append(ports.listen_for_probes(lambda: self._is_serving, port))

    def _announce(self) -> None:
        settings = self._settings
        extra = logs.fields(
            address=self.address,
            http_url=self.http_url,
            metrics_address=self.metrics_address,
            version=version(),
            workers=settings.workers,
            max_calls=settings.max_calls,
            tls=settings.tls_cert is not None,
            requires_certificate=settings.tls_client_ca is not None,
            requires_token=settings.token is not None,
        )
        logs.logger.info("listening", extra=extra)
        for exposure in ports.exposures(settings):
            logs.logger.warning(exposure)


def _wait(is_done: Callable[[], bool], until: float) -> None:
    while not is_done() and time.monotonic() < until:
        time.sleep(POLL_SECONDS)
