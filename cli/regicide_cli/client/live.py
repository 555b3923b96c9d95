"""Showing a long search's advice as it improves. Only a terminal sees it."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from regicide_api.v1 import solver_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.terminal import render

LONG_SEARCH = {"millis": 500, "simulations": 5000}
"""A search is long if it has a bound, and each bound that it has is at least this."""


def is_worthwhile(limit: solver_pb2.Limit) -> bool:
    bounds = [bound >= LONG_SEARCH[field.name] for field, bound in limit.ListFields()]
    can_redraw = os.name == "posix" and os.environ.get("TERM") != "dumb"
    return any(bounds) and all(bounds) and can_redraw and bool(sys.stdout) and sys.stdout.isatty()


def recommend(
    solver: Backend, request: solver_pb2.RecommendRequest
) -> solver_pb2.RecommendResponse:
    """The final advice. What was shown on the way has been erased."""
    streamed = solver_pb2.StreamRecommendRequest.FromString(request.SerializeToString())
    with _redrawing() as screen:
        for update in solver.stream_recommend(streamed):
            response = solver_pb2.RecommendResponse.FromString(update.SerializeToString())
            if update.final:
                return response
            screen.show(render.hint(request, response).splitlines())
    raise OSError("the server's stream ended without a final answer")


class _Screen:
    def __init__(self) -> None:
        self._rows = 0

    def show(self, lines: list[str]) -> None:
        """Replace what was shown. It is cut to the window, since wrapping would lose count."""
        columns, rows = shutil.get_terminal_size()
        lines = [line[:columns] for line in lines[: max(rows - 1, 1)]]
        erase = f"\r\x1b[{self._rows}A\x1b[J" if self._rows else ""
        print(erase + "".join(f"{line}\n" for line in lines), end="", flush=True)
        self._rows = len(lines)


@contextmanager
def _redrawing() -> Iterator[_Screen]:
    screen = _Screen()
    try:
        yield screen
    finally:
        screen.show([])
