"""Where a request comes in: each RPC, admitted and then answered by `Service`."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TypeVar

import grpc

from regicide_api.v1 import analysis_pb2, solver_pb2, solver_pb2_grpc
from regicide_server.ops.info import server_info
from regicide_server.ops.settings import Settings
from regicide_server.schedule.calls import Calls
from regicide_server.schedule.ticket import Ticket
from regicide_server.schedule.workers import Priority
from regicide_server.service import ReasonToStop, Service
from regicide_server.wire.questions import AdviceRequest

Request = TypeVar("Request")
Response = TypeVar("Response")


class Servicer(solver_pb2_grpc.SolverServiceServicer):
    def __init__(self, service: Service, calls: Calls, settings: Settings) -> None:
        self._service = service
        self._calls = calls
        self._settings = settings

    def Recommend(
        self, request: solver_pb2.RecommendRequest, context: grpc.ServicerContext
    ) -> solver_pb2.RecommendResponse:
        with (
            self._calls.observed("Recommend", context) as call,
            self._calls.admitted(call, Priority.HINT) as ticket,
        ):
            with ticket.working():
                response = self._service.recommend(
                    request, ticket.reason_to_stop, _lender(request, ticket)
                )
            _own_up_to_pauses(response.stats, ticket)
            call.stats = response.stats
            return response

    def StreamRecommend(
        self, request: solver_pb2.StreamRecommendRequest, context: grpc.ServicerContext
    ) -> Iterator[solver_pb2.StreamRecommendResponse]:
        with (
            self._calls.observed("StreamRecommend", context) as call,
            self._calls.admitted(call, Priority.HINT) as ticket,
            closing(
                self._service.stream_recommend(
                    request, ticket.reason_to_stop, _lender(request, ticket)
                )
            ) as responses,
        ):
            while True:
                with ticket.working():
                    response = next(responses)
                if response.final:
                    break
                yield response
            _own_up_to_pauses(response.stats, ticket)
            call.stats = response.stats
        yield response

    def PlanDiscard(
        self, request: solver_pb2.PlanDiscardRequest, context: grpc.ServicerContext
    ) -> solver_pb2.PlanDiscardResponse:
        """Takes a place but no worker: a plan costs less than the wait for one."""
        with (
            self._calls.observed("PlanDiscard", context) as call,
            self._calls.admitted(call, Priority.HINT),
        ):
            return self._service.plan_discard(request)

    def AnalyzeDeal(
        self, request: analysis_pb2.AnalyzeDealRequest, context: grpc.ServicerContext
    ) -> Iterator[analysis_pb2.AnalyzeDealResponse]:
        return self._in_background("AnalyzeDeal", self._service.analyze_deal, request, context)

    def ReviewGame(
        self, request: solver_pb2.ReviewGameRequest, context: grpc.ServicerContext
    ) -> Iterator[solver_pb2.ReviewGameResponse]:
        return self._in_background("ReviewGame", self._service.review_game, request, context)

    def GetServerInfo(
        self, request: solver_pb2.GetServerInfoRequest, context: grpc.ServicerContext
    ) -> solver_pb2.GetServerInfoResponse:
        with self._calls.observed("GetServerInfo", context):
            return server_info(self._settings)

    def _in_background(
        self,
        method: str,
        work: Callable[[Request, ReasonToStop], Generator[Response, None, None]],
        request: Request,
        context: grpc.ServicerContext,
    ) -> Iterator[Response]:
        """Long work that gives way to hints, and holds no worker while a response is sent."""
        with (
            self._calls.observed(method, context) as call,
            self._calls.admitted(call, Priority.BACKGROUND) as ticket,
            closing(work(request, ticket.reason_to_stop)) as responses,
        ):
            while True:
                with ticket.working():
                    response = next(responses, None)
                if response is None:
                    return
                yield response


def _lender(request: AdviceRequest, ticket: Ticket) -> Callable[[], int]:
    return lambda: ticket.borrow_workers(request.threads - 1)


def _own_up_to_pauses(stats: solver_pb2.SearchStats, ticket: Ticket) -> None:
    """A time limit runs on while a search is paused, so the search was shorter than asked."""
    if stats.stop_reason == solver_pb2.STOP_REASON_TIME and ticket.lost_time:
        stats.stop_reason = solver_pb2.STOP_REASON_LOAD
