"""Showing a long search's advice as it improves. Only a terminal sees it."""

import sys

from regicide_api.v1 import solver_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.terminal import render

LONG_SEARCH = {"millis": 500, "simulations": 5000}
"""A search is long if it has a bound, and each bound that it has is at least this."""


def is_worthwhile(limit: solver_pb2.Limit) -> bool:
    bounds = [bound >= LONG_SEARCH[field.name] for field, bound in limit.ListFields()]
    return any(bounds) and all(bounds) and bool(sys.stdout) and sys.stdout.isatty()


def recommend(
    solver: Backend, request: solver_pb2.RecommendRequest, *, details: bool
) -> solver_pb2.RecommendResponse:
    """The final advice. What was shown on the way has been erased."""
    from rich.console import Console  # Slow to import.
    from rich.live import Live
    from rich.text import Text

    streamed = solver_pb2.StreamRecommendRequest.FromString(request.SerializeToString())
    console = Console()  # The shared one keeps the window size that it was first given.
    with Live(
        console=console, transient=True, auto_refresh=False, vertical_overflow="crop"
    ) as screen:
        console.show_cursor()  # Ctrl-C ends the process before it could be shown again.
        for update in solver.stream_recommend(streamed):
            response = solver_pb2.RecommendResponse.FromString(update.SerializeToString())
            if update.final:
                return response
            screen.update(
                Text(render.hint(request, response, details=details) + "\n"), refresh=True
            )
    raise OSError("the server's stream ended without a final answer")
