"""The table of methods. The doors and the command's client are loops over it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from google.protobuf import descriptor_pool, message_factory

from regicide_api.v1 import referee_pb2, solver_pb2

(_PACKAGE,) = {module.DESCRIPTOR.package for module in (referee_pb2, solver_pb2)}
"""Of the files that hold services. Importing one puts its methods in the pool."""


class Priority(IntEnum):
    """Who is served first."""

    HINT = 0
    """A player is waiting."""
    BACKGROUND = 1
    """Long work, which runs only on the workers that no hint wants."""


class Method:
    """An RPC, by its name in the API, and the method of `Service` that handles it.

    With no `priority` it takes no place, so a full server answers it. Work that is not `heavy`
    takes no worker, as it costs less than the wait for one. `is_last` knows a stream's end.
    """

    def __init__(
        self,
        name: str,
        handler: str,
        priority: Priority | None = Priority.HINT,
        is_last: Callable[[Any], bool] = lambda _: True,
        heavy: bool = True,
    ) -> None:
        rpc = descriptor_pool.Default().FindMethodByName(f"{_PACKAGE}.{name}")
        self.handler, self.priority, self.is_last, self.heavy = handler, priority, is_last, heavy
        self.service: str = rpc.containing_service.full_name
        self.name, self.path = rpc.name, f"/{self.service}/{rpc.name}"
        self.streams: bool = rpc.server_streaming
        self.request = message_factory.GetMessageClass(rpc.input_type)
        self.response = message_factory.GetMessageClass(rpc.output_type)


_LONG = Priority.BACKGROUND
_TABLE = (
    Method("SolverService.Recommend", "recommend"),
    Method("SolverService.StreamRecommend", "stream_recommend", is_last=lambda r: r.final),
    Method("SolverService.PlanDiscard", "plan_discard", heavy=False),
    Method("SolverService.AnalyzeDeal", "analyze_deal", _LONG, lambda r: r.HasField("analysis")),
    Method("SolverService.ReviewGame", "review_game", _LONG, lambda r: r.HasField("summary")),
    Method("SolverService.GetServerInfo", "get_server_info", priority=None, heavy=False),
    Method("GameService.FollowGame", "follow_game"),
    Method("GameService.PlayGame", "play_game"),
    Method("GameService.GetSetup", "get_setup", heavy=False),
    Method("GameService.ParseRecord", "parse_record"),
    Method("GameService.FormatRecord", "format_record"),
)
METHODS = {method.path: method for method in _TABLE}
SERVICE_NAMES = sorted({method.service for method in _TABLE})
