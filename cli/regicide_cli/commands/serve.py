"""`regicide serve`: run the server until it is told to stop."""

import argparse
import gc
import signal
import time
from collections.abc import Callable

from regicide_cli.flags import serve_settings
from regicide_cli.flags.arguments import naming_flags
from regicide_cli.terminal import signals
from regicide_server.ops import logs
from regicide_server.ops.credentials import read_token
from regicide_server.ops.settings import Settings
from regicide_server.server import Server
from regicide_service.handlers import Service

POLL_SECONDS = 0.05
add_arguments = serve_settings.add_arguments


def run(args: argparse.Namespace) -> int:
    values, sources = serve_settings.read(args)
    with logs.as_json(values.pop("log_level", "info")):
        with naming_flags(sources):
            token = read_token(values.pop("token_file", None))
            service = Service(values.pop("weights", None), cp_sat=True)
            server = Server(service, Settings(token=token, **values))
        serve_until_signalled(server, _announce)
    return 0


def serve_until_signalled(server: Server, announce: Callable[[Server], None]) -> None:
    """The first signal drains the server, and a second cuts the drain short."""
    received = 0  # Not an Event: a signal handler must take no lock.

    def on_signal() -> None:
        nonlocal received
        received += 1

    with signals.handling(on_signal, signal.SIGINT, signal.SIGTERM):
        try:
            announce(server)
            server.warm_up()
            gc.freeze()  # Otherwise each full collection stalls a call to scan all that loaded.
            print("Ready\n", end="", flush=True)  # One write, which no log line can split.
            while not received:
                time.sleep(POLL_SECONDS)
        finally:
            server.stop(hurry=lambda: received > 1)


def _announce(server: Server) -> None:
    print(f"Listening on {server.address}", flush=True)
    if server.http_url is not None:
        print(f"HTTP on {server.http_url}", flush=True)
    if server.metrics_address is not None:
        print(f"Metrics on http://{server.metrics_address}/metrics", flush=True)
