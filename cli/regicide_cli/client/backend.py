"""Who answers a command's request: this process, or the server that `--server` names."""

import argparse
import atexit
import gc
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Protocol

from regicide_api.v1 import analysis_pb2, solver_pb2
from regicide_cli.flags import access
from regicide_cli.flags.arguments import server_address
from regicide_cli.terminal import signals


class Backend(Protocol):
    """Bad input raises InputError, and a failure to get an answer raises OSError."""

    def recommend(self, request: solver_pb2.RecommendRequest) -> solver_pb2.RecommendResponse: ...

    def stream_recommend(
        self, request: solver_pb2.StreamRecommendRequest
    ) -> Iterator[solver_pb2.StreamRecommendResponse]: ...

    def analyze_deal(
        self, request: analysis_pb2.AnalyzeDealRequest
    ) -> Iterator[analysis_pb2.AnalyzeDealResponse]: ...

    def review_game(
        self, request: solver_pb2.ReviewGameRequest
    ) -> Iterator[solver_pb2.ReviewGameResponse]: ...

    def plan_discard(
        self, request: solver_pb2.PlanDiscardRequest
    ) -> solver_pb2.PlanDiscardResponse: ...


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
def connect(args: argparse.Namespace) -> Iterator[Backend]:
    """Each backend is imported only when chosen, since either import is most of a short run."""
    _spare_the_collector()
    with signals.handling(lambda: signals.exit_now(1, "interrupted"), signal.SIGINT):
        if args.server:
            from regicide_cli.client.remote import Remote

            with closing(Remote(args.server, access.read(args))) as remote:
                yield remote
        else:
            access.refuse_flags(args)
            from regicide_server.service import Service

            yield Service()


def _spare_the_collector() -> None:
    """Imports make many objects and little garbage; scanning them is a quarter of a hint's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
