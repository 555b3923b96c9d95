"""The server's life: listen, warm up, drain, stop."""

import time
from collections.abc import Callable
from wsgiref.simple_server import WSGIServer

from regicide_server.dispatch import Dispatcher
from regicide_server.ops import info, logs
from regicide_server.ops.addresses import joined
from regicide_server.ops.metrics import Metrics
from regicide_server.ops.settings import Settings
from regicide_server.rpc import door, health, listeners
from regicide_server.schedule.admission import Admission
from regicide_server.service import Service

LAST_ANSWER_SECONDS = 1
"""For searches that were cut short to answer, and as long again for the answers to be sent."""
POLL_SECONDS = 0.01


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
        self._health = health.Health()
        dispatcher = Dispatcher(service, self.admission, self.metrics, settings.token)
        self._grpc = door.assemble(dispatcher, self._health)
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
