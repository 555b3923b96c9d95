"""The handler of each method, knowing no transport."""

from collections.abc import Iterator
from contextlib import closing
from copy import copy
from functools import cached_property
from pathlib import Path

import regicide_solver.review
from regicide_api.v1 import analysis_pb2, coach_pb2, referee_pb2, solver_pb2
from regicide_service import info, referee
from regicide_service.context import ALONE, Context
from regicide_service.wire import analysis
from regicide_service.wire import solver as wire
from regicide_service.wire.fields import read_fields, write
from regicide_service.wire.referee import read_table, write_setup
from regicide_service.wire.review import read_review, write_finding
from regicide_solver import DiscardObjective, Solver, plan_discard


class Service:
    """Each handler takes a request and gives a response or a stream of them, or raises InputError.

    `weights` is as for `Solver`. Deal analysis keeps the shipped ones, which its scale is made for.
    With `cp_sat`, OR-Tools plans the discards instead of the kernel. The answers are the same.
    """

    def __init__(self, weights: Path | None = None, *, cp_sat: bool = False) -> None:
        self._weights, self._cp_sat = weights, cp_sat
        self.solver = Solver(weights=weights, cp_sat=cp_sat)

    @cached_property
    def _info(self) -> solver_pb2.GetServerInfoResponse:
        return info.describe(self._weights)

    def recommend(
        self, request: solver_pb2.RecommendRequest, context: Context = ALONE
    ) -> solver_pb2.RecommendResponse:
        query = wire.read_query(request, context)
        if query.position is None:
            return wire.write_already_won(solver_pb2.RecommendResponse, query)
        with wire.naming_the_state():
            advice = self.solver.recommend(query.position, query.options)
        return wire.write_advice(solver_pb2.RecommendResponse, query, advice, context)

    def stream_recommend(
        self, request: solver_pb2.StreamRecommendRequest, context: Context = ALONE
    ) -> Iterator[solver_pb2.StreamRecommendResponse]:
        query, kind = wire.read_query(request, context), solver_pb2.StreamRecommendResponse
        if query.position is None:
            yield wire.write_already_won(kind, query)
            return
        with wire.naming_the_state():
            stream = self.solver.stream(query.position, query.options)
        with closing(stream):
            yield from (wire.write_advice(kind, query, advice, context) for advice in stream)

    def analyze_deal(
        self, request: analysis_pb2.AnalyzeDealRequest, context: Context = ALONE
    ) -> Iterator[analysis_pb2.AnalyzeDealResponse]:
        deal, budget, conditions = analysis.read_request(request)
        stream = analysis.analyst().stream(
            deal, budget=budget, conditions=conditions, should_stop=context.should_stop
        )
        with closing(stream):
            yield from (analysis.write_response(found, budget) for found in stream)

    def review_game(
        self, request: solver_pb2.ReviewGameRequest, context: Context = ALONE
    ) -> Iterator[solver_pb2.ReviewGameResponse]:
        findings = regicide_solver.review.stream_review(
            self.solver, should_stop=context.should_stop, **read_review(request)
        )
        yield from map(write_finding, findings)

    def plan_discard(
        self, request: solver_pb2.PlanDiscardRequest, context: Context = ALONE
    ) -> solver_pb2.PlanDiscardResponse:
        given = read_fields(request, objective=DiscardObjective)
        hand, attack = given.pop("hand", ()), given.pop("attack", 0)
        plans = plan_discard(hand, attack, **given, cp_sat=self._cp_sat)
        return write(solver_pb2.PlanDiscardResponse, payable=bool(plans), plans=plans)

    def get_server_info(
        self, request: solver_pb2.GetServerInfoRequest, context: Context = ALONE
    ) -> solver_pb2.GetServerInfoResponse:
        return copy(self._info)

    def follow_game(
        self, request: referee_pb2.FollowGameRequest, context: Context = ALONE
    ) -> referee_pb2.FollowGameResponse:
        return referee.follow_game(request)

    def play_game(
        self, request: referee_pb2.PlayGameRequest, context: Context = ALONE
    ) -> referee_pb2.PlayGameResponse:
        return referee.play_game(request, self.solver, context)

    def get_setup(
        self, request: referee_pb2.GetSetupRequest, context: Context = ALONE
    ) -> referee_pb2.GetSetupResponse:
        return write_setup(*read_table(request))

    def parse_record(
        self, request: referee_pb2.ParseRecordRequest, context: Context = ALONE
    ) -> referee_pb2.ParseRecordResponse:
        return referee_pb2.ParseRecordResponse(record=referee.parse_text(request.text))

    def format_record(
        self, request: referee_pb2.FormatRecordRequest, context: Context = ALONE
    ) -> referee_pb2.FormatRecordResponse:
        return referee_pb2.FormatRecordResponse(text=referee.format_text(request))

    def study_game(
        self, request: coach_pb2.StudyGameRequest, context: Context = ALONE
    ) -> coach_pb2.StudyGameResponse:
        from regicide_service import coach

        return coach.study_game(request, self.solver, context)

    def coach(
        self, request: coach_pb2.CoachRequest, context: Context = ALONE
    ) -> coach_pb2.CoachResponse:
        from regicide_service import coach

        return coach.pool(request)

    def plan_drills(
        self, request: coach_pb2.PlanDrillsRequest, context: Context = ALONE
    ) -> coach_pb2.PlanDrillsResponse:
        from regicide_service import coach

        return coach.plan_drills(request)

    def try_puzzle(
        self, request: coach_pb2.TryPuzzleRequest, context: Context = ALONE
    ) -> coach_pb2.TryPuzzleResponse:
        from regicide_service import coach

        return coach.try_puzzle(request, self.solver, context)

    def get_guide(
        self, request: coach_pb2.GetGuideRequest, context: Context = ALONE
    ) -> coach_pb2.GetGuideResponse:
        from regicide_service.wire.guide import write_guide

        return write_guide()
