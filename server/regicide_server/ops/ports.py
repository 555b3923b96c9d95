"""Opening the server's ports, with a plain error if that cannot be done."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer

import prometheus_client as prometheus

from regicide_server.ops.addresses import is_loopback, joined
from regicide_server.ops.settings import LOOPBACK, Settings


def bind(host: str, port: int) -> list[socket.socket]:
    """Listen on one port of each of the host's addresses that this machine has."""
    sockets, failures = [], []
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    for family, _, _, _, (ip, _, *scope) in dict.fromkeys(found):
        try:
            both = ip == "::" and socket.has_dualstack_ipv6()
            bound = socket.create_server((ip, port, *scope), family=family, dualstack_ipv6=both)
        except OSError as error:
            failures.append(error)
        else:
            sockets.append(bound)
            port = bound.getsockname()[1]
    for failure in failures:
        if failure.errno == errno.EADDRINUSE or not sockets:
            for bound in sockets:
                bound.close()
            raise failure
    return sockets


def listen_for_scrapes(registry: prometheus.CollectorRegistry, host: str, port: int) -> HTTPServer:
    with explaining(f"cannot listen for metrics on {joined(host, port)}"):
        server, _ = prometheus.start_http_server(port, host.strip("[]"), registry)
    return server


def listen_for_probes(is_serving: Callable[[], bool], port: int) -> HTTPServer:
    """Health alone, on loopback, for a probe that has no certificate."""

    class Health(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(HTTPStatus.OK if is_serving() else HTTPStatus.SERVICE_UNAVAILABLE)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            """It would write plain lines into the JSON log."""

    with explaining(f"cannot listen for health checks on {joined(LOOPBACK, port)}"):
        server = ThreadingHTTPServer((LOOPBACK, port), Health)
    threading.Thread(target=server.serve_forever, name="health", daemon=True).start()
    return server


def exposures(settings: Settings) -> Iterator[str]:
    """What these settings leave open to other machines."""
    if not is_loopback(settings.host):
        if settings.token is None and settings.tls_client_ca is None:
            yield "listening beyond loopback without authentication: anyone can use the solver"
        elif settings.tls_cert is None:
            yield "listening beyond loopback without TLS: the token travels as plain text"
    if settings.metrics_port is not None and not is_loopback(settings.metrics_host):
        yield "serving metrics beyond loopback: they have no authentication"


@contextmanager
def explaining(attempt: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        reason = (cause or "the address cannot be bound").partition(" (while")[0]
        raise OSError(f"{attempt}: {reason}") from error
