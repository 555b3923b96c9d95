"""Where a request comes in: each RPC, admitted and then answered by `Service`."""

from collections.abc import Iterator
from contextlib import closing

import grpc

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_server.calls import Calls
from regicide_server.info import server_info
from regicide_server.service import Service
from regicide_server.settings import Settings
from regicide_server.ticket import Ticket
from regicide_server.workers import Priority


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
                response = self._service.recommend(request, ticket.reason_to_stop)
            _own_up_to_pauses(response.stats, ticket)
            call.stats = response.stats
            return response

    def StreamRecommend(
        self, request: solver_pb2.StreamRecommendRequest, context: grpc.ServicerContext
    ) -> Iterator[solver_pb2.StreamRecommendResponse]:
        with (
            self._calls.observed("StreamRecommend", context) as call,
            self._calls.admitted(call, Priority.HINT) as ticket,
            closing(self._service.stream_recommend(request, ticket.reason_to_stop)) as responses,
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

    def GetServerInfo(
        self, request: solver_pb2.GetServerInfoRequest, context: grpc.ServicerContext
    ) -> solver_pb2.GetServerInfoResponse:
        with self._calls.observed("GetServerInfo", context):
            return server_info(self._settings)


def _own_up_to_pauses(stats: solver_pb2.SearchStats, ticket: Ticket) -> None:
    """A time limit runs on while a search is paused, so the search was shorter than asked."""
    if stats.stop_reason == solver_pb2.STOP_REASON_TIME and ticket.lost_time:
        stats.stop_reason = solver_pb2.STOP_REASON_LOAD
