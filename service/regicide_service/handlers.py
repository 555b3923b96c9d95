"""The handler of each method, knowing no transport."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path

import regicide_engine
import regicide_solver
from regicide_api.v1 import analysis_pb2, referee_pb2, solver_pb2
from regicide_engine.deal import check_solo
from regicide_engine.errors import InputError, within
from regicide_service import info
from regicide_service.context import Context
from regicide_service.wire import analysis
from regicide_service.wire import solver as wire
from regicide_service.wire.fields import read_cards, read_enum, read_limit, read_optional
from regicide_service.wire.record import read_record, write_record
from regicide_service.wire.referee import read_table, write_setup
from regicide_solver.levels import ADVISED
from regicide_solver.planner import DEFAULT_MAX_PLANS, plan_discard

ALONE = Context()


class Service:
    """Each handler takes a request and gives a response or a stream of them, or raises InputError.

    `weights` is as for `Solver`. Deal analysis keeps the shipped ones, which its scale is made for.
    With `cp_sat`, OR-Tools plans the discards instead of the kernel. The answers are the same.
    """

    def __init__(self, weights: Path | None = None, *, cp_sat: bool = False) -> None:
        self._weights, self._cp_sat = weights, cp_sat

    @cached_property
    def solver(self) -> "regicide_solver.Solver":
        return regicide_solver.Solver(weights=self._weights, cp_sat=self._cp_sat)

    @cached_property
    def _info(self) -> solver_pb2.GetServerInfoResponse:
        return solver_pb2.GetServerInfoResponse(
            version=info.version(),
            weights=info.describe_weights(self._weights, levels=False),
            level_weights=info.describe_weights(self._weights, levels=True),
            limits=info.LIMITS,
        )

    def warm_up(self) -> None:
        """Do now the loading and compiling that the first calls would otherwise wait for."""
        self.solver.warm_up()
        self.get_server_info(solver_pb2.GetServerInfoRequest())
        record = write_record(regicide_engine.Record.parse("hand=2C,10S enemy=JH\nplay 2C"))
        no_search = solver_pb2.Limit(simulations=0)
        list(self.review_game(solver_pb2.ReviewGameRequest(record=record, limit=no_search)))
        list(self.analyze_deal(analysis_pb2.AnalyzeDealRequest(node_limit=100_000, fair_games=1)))
        self.plan_discard(solver_pb2.PlanDiscardRequest(hand=["2C", "3C"], attack=2))
        self.play_game(referee_pb2.PlayGameRequest())

    def recommend(
        self, request: solver_pb2.RecommendRequest, context: Context = ALONE
    ) -> solver_pb2.RecommendResponse:
        (response,) = self._advise(request, context, solver_pb2.RecommendResponse)
        return response

    def stream_recommend(
        self, request: solver_pb2.StreamRecommendRequest, context: Context = ALONE
    ) -> Iterator[solver_pb2.StreamRecommendResponse]:
        return self._advise(request, context, solver_pb2.StreamRecommendResponse)

    def _advise(
        self, request: wire.AdviceRequest, context: Context, new: type[wire.Response]
    ) -> Iterator[wire.Response]:
        query = wire.read_query(request, context)
        if query.position is None:
            yield wire.fill_already_won(new(), query)
            return
        with wire.naming_the_state():
            if new is solver_pb2.RecommendResponse:
                advice = self.solver.recommend(query.position, query.options)
                yield wire.fill_advice(new(), query, advice, context)
                return
            stream = self.solver.stream(query.position, query.options)
        with closing(stream):
            yield from (wire.fill_advice(new(), query, advice, context) for advice in stream)

    def analyze_deal(
        self, request: analysis_pb2.AnalyzeDealRequest, context: Context = ALONE
    ) -> Iterator[analysis_pb2.AnalyzeDealResponse]:
        with within("deal"):
            deal = analysis.read_deal(request.deal)
            check_solo(deal)
        budget, conditions = analysis.read_budget(request), analysis.read_conditions(request)
        stream = analysis.analyst().stream(
            deal, budget=budget, conditions=conditions, should_stop=context.should_stop
        )
        with closing(stream):
            yield from (analysis.write_response(found, budget) for found in stream)

    def review_game(
        self, request: solver_pb2.ReviewGameRequest, context: Context = ALONE
    ) -> Iterator[solver_pb2.ReviewGameResponse]:
        from regicide_service.wire.review import write_finding  # Both load Numba.
        from regicide_solver.review import stream_review

        if not request.HasField("record"):
            raise InputError("record", "is required")
        with within("record"):
            record = read_record(request.record)
        findings = stream_review(
            self.solver,
            record,
            limit=read_limit(request.limit),
            objective=read_enum(request.objective, wire.OBJECTIVES, "objective"),
            levels=wire.read_levels(request, "levels") or ADVISED,
            estimate_own_level=request.estimate_own_level,
            estimate_partner_level=request.estimate_partner_level,
            count_medals=request.count_medals,
            seed=read_optional(request, "seed"),
            should_stop=context.should_stop,
        )
        yield from (write_finding(finding) for finding in findings)

    def plan_discard(
        self, request: solver_pb2.PlanDiscardRequest, context: Context = ALONE
    ) -> solver_pb2.PlanDiscardResponse:
        plans = plan_discard(
            read_cards(request.hand, "hand"),
            request.attack,
            keep=read_cards(request.keep, "keep"),
            objective=read_enum(request.objective, wire.DISCARD_OBJECTIVES, "objective"),
            max_plans=request.max_plans if request.HasField("max_plans") else DEFAULT_MAX_PLANS,
            cp_sat=self._cp_sat,
        )
        return wire.write_plans(plans)

    def get_server_info(
        self, request: solver_pb2.GetServerInfoRequest, context: Context = ALONE
    ) -> solver_pb2.GetServerInfoResponse:
        response = solver_pb2.GetServerInfoResponse()
        response.CopyFrom(self._info)
        response.limits.workers, response.limits.max_calls = context.workers, context.max_calls
        return response

    def follow_game(
        self, request: referee_pb2.FollowGameRequest, context: Context = ALONE
    ) -> referee_pb2.FollowGameResponse:
        from regicide_service.referee import follow_game  # Loads Numba.

        return follow_game(request)

    def play_game(
        self, request: referee_pb2.PlayGameRequest, context: Context = ALONE
    ) -> referee_pb2.PlayGameResponse:
        from regicide_service.referee import play_game  # Loads Numba.

        return play_game(request, self.solver, context)

    def get_setup(
        self, request: referee_pb2.GetSetupRequest, context: Context = ALONE
    ) -> referee_pb2.GetSetupResponse:
        return write_setup(*read_table(request))

    def parse_record(
        self, request: referee_pb2.ParseRecordRequest, context: Context = ALONE
    ) -> referee_pb2.ParseRecordResponse:
        from regicide_service.referee import parse_text  # Loads Numba.

        return referee_pb2.ParseRecordResponse(record=parse_text(request.text))

    def format_record(
        self, request: referee_pb2.FormatRecordRequest, context: Context = ALONE
    ) -> referee_pb2.FormatRecordResponse:
        from regicide_service.referee import format_text  # Loads Numba.

        return referee_pb2.FormatRecordResponse(text=format_text(request))
