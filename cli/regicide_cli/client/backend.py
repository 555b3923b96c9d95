"""Who answers a command's request: this process, or the server that `--server` names."""

import argparse
import atexit
import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeAlias, cast

from regicide_cli.flags import access
from regicide_cli.flags.arguments import server_address
from regicide_cli.terminal import progress
from regicide_engine import InputError

if TYPE_CHECKING:
    from regicide_service.handlers import Service

Backend: TypeAlias = "Service"
"""Or a `Remote`. Bad input raises InputError, and a failure to get an answer raises OSError."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the API's response as JSON")
    add_server_arguments(parser)


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        type=server_address,
        metavar="HOST:PORT",
        help="ask a running `regicide serve` instead of solving in this process",
    )
    access.add_arguments(parser)


@contextmanager
def connect(args: argparse.Namespace, *, cp_sat: bool = False) -> Iterator[Backend]:
    """Each backend is imported only when chosen, since either import is most of a short run."""
    _spare_the_collector()
    weights = getattr(args, "weights", None)
    if weights and args.server:
        raise InputError("--weights", "cannot go with --server; give it to `regicide serve`")
    with progress.exiting_on_interrupt():
        if args.server:
            from regicide_cli.client.remote import Remote

            with closing(Remote(args.server, access.read(args))) as remote:
                yield cast(Backend, remote)
        else:
            access.refuse_flags(args)
            from regicide_service.handlers import Service

            yield Service(weights, cp_sat=cp_sat)


def _spare_the_collector() -> None:
    """Imports make many objects and little garbage; scanning them is a quarter of a hint's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
