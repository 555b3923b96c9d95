"""`regicide serve`: run the gRPC server until it is told to stop."""

import argparse
import gc
import signal
import time
from typing import TYPE_CHECKING

from regicide_cli import signals
from regicide_cli.arguments import host_name, port_number

if TYPE_CHECKING:
    from regicide_server.server import Server

POLL_SECONDS = 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        type=host_name,
        default="127.0.0.1",
        help="the address to listen on (default: %(default)s, this machine only)",
    )
    parser.add_argument(
        "--port",
        type=port_number,
        default=50051,
        help="the port; 0 picks a free one (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    from regicide_server.server import Server
    from regicide_server.service import Service

    server = Server(Service(), host=args.host, port=args.port)
    try:
        _serve_until_signalled(server)
    finally:
        server.stop()
    return 0


def _serve_until_signalled(server: "Server") -> None:
    signalled = False  # Not an Event: a signal handler must take no lock.

    def on_signal() -> None:
        nonlocal signalled
        if not server.is_warm:
            signals.exit_now(0, "stopped while warming up")
        signalled = True

    with signals.handling(on_signal, signal.SIGINT, signal.SIGTERM):
        print(f"Listening on {server.address}", flush=True)
        server.warm_up()
        gc.freeze()  # Otherwise each full collection stalls a call while it scans all that loaded.
        print("Ready", flush=True)
        while not signalled:
            time.sleep(POLL_SECONDS)
