"""Opening the server's ports, with a plain error if that cannot be done."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from wsgiref.simple_server import WSGIServer

import grpc
import prometheus_client as prometheus

from regicide_engine import InputError
from regicide_server.ops.addresses import is_loopback, joined
from regicide_server.ops.credentials import read_certificates, read_identity
from regicide_server.ops.settings import Settings


def listen_for_calls(server: grpc.Server, settings: Settings) -> str:
    """Bind, and return HOST:PORT with the port that was chosen if 0 was asked for."""
    credentials = _tls_credentials(settings)
    host, address = settings.host.strip("[]"), joined(settings.host, settings.port)
    with _explaining(f"cannot listen on {address}"):
        _try_each_address(host, settings.port)
        if credentials is None:
            return joined(host, server.add_insecure_port(address))
        return joined(host, server.add_secure_port(address, credentials))


def listen_for_scrapes(registry: prometheus.CollectorRegistry, host: str, port: int) -> WSGIServer:
    with _explaining(f"cannot listen for metrics on {joined(host, port)}"):
        server, _ = prometheus.start_http_server(port, host.strip("[]"), registry)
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


def _tls_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    identity = read_identity(settings.tls_cert, settings.tls_key)
    if identity is None:
        if settings.tls_client_ca is not None:
            raise InputError("tls_client_ca", "needs the server's own certificate and key too")
        return None
    if settings.tls_client_ca is None:
        return grpc.ssl_server_credentials([identity])
    authority = read_certificates(settings.tls_client_ca, "tls_client_ca")
    return grpc.ssl_server_credentials([identity], authority, require_client_auth=True)


def _try_each_address(host: str, port: int) -> None:
    """gRPC does not say why a bind failed, and is content with one of a name's addresses."""
    failures = []
    addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    for family, _, _, _, address in addresses:
        try:
            socket.create_server(address, family=family).close()
        except OSError as error:
            failures.append(error)
    for failure in failures:
        if failure.errno == errno.EADDRINUSE or len(failures) == len(addresses):
            raise failure


@contextmanager
def _explaining(attempt: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        reason = (cause or "the address cannot be bound").partition(" (while")[0]
        raise OSError(f"{attempt}: {reason}") from error
