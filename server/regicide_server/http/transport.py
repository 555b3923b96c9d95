"""An HTTP server for the table of methods, on a thread of its own."""

import asyncio
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from regicide_server import limits
from regicide_server.dispatch import Dispatcher
from regicide_server.http.app import App
from regicide_server.http.connection import Connection
from regicide_server.ops import ports
from regicide_server.ops.addresses import joined
from regicide_server.ops.settings import Settings


class HttpTransport:
    def __init__(
        self, dispatcher: Dispatcher, settings: Settings, port: int, site: ASGIApp | None
    ) -> None:
        self.is_serving = False
        threads = ThreadPoolExecutor(settings.max_calls + limits.SPARE_THREADS, "http-call")
        app = App(dispatcher, threads, lambda: self.is_serving, settings, site)
        self._server = uvicorn.Server(_configuration(app, settings))
        with ports.explaining(f"cannot listen for HTTP on {joined(settings.host, port)}"):
            self._sockets = ports.bind(settings.host, port)
        self.address = joined(settings.host, self._sockets[0].getsockname()[1])
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="http", daemon=True)
        self._thread.start()

    def report(self, *, serving: bool) -> None:
        self.is_serving = serving

    def close(self) -> None:
        self._server.should_exit = True

    def abort(self) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._abort_connections)

    def has_stopped(self) -> bool:
        return not self._thread.is_alive()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve(self._sockets))

    def _abort_connections(self) -> None:
        for connection in self._server.server_state.connections:
            connection.transport.abort()


def _configuration(app: App, settings: Settings) -> uvicorn.Config:
    configuration = uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="error",  # Its warnings are about clients' faults, so anyone could fill the log.
        access_log=False,
        workers=1,
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
        ssl_ca_certs=settings.tls_client_ca,
        ssl_cert_reqs=ssl.CERT_REQUIRED if settings.tls_client_ca else ssl.CERT_NONE,
    )
    configuration.load()
    return configuration
