"""`AnalyzeDeal`, from request to responses."""

from collections.abc import Callable, Generator

from regicide_api.v1 import analysis_pb2, solver_pb2


def warm_up() -> None:
    """Compiles and loads what the first analysis would otherwise wait for."""


def analyze_deal(
    request: analysis_pb2.AnalyzeDealRequest,
    reason_to_stop: Callable[[], solver_pb2.StopReason.ValueType | None],
) -> Generator[analysis_pb2.AnalyzeDealResponse, None, None]:
    """All the work, checks included, is done while the next response is being asked for."""
    raise NotImplementedError
