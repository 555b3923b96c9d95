"""The RPCs as plain methods, shared by the network server and the embedded command line."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from regicide_api.v1 import analysis_pb2, solver_pb2
from regicide_server.wire import analysis
from regicide_server.wire.answers import write_advice, write_plans, write_progress
from regicide_server.wire.fields import read_cards, read_enum
from regicide_server.wire.questions import naming_the_state, read_question
from regicide_solver.planner import DEFAULT_MAX_PLANS, DiscardObjective, plan_discard

if TYPE_CHECKING:
    from regicide_solver.solver import Solver

DISCARD_OBJECTIVES = {
    solver_pb2.DISCARD_OBJECTIVE_UNSPECIFIED: DiscardObjective.FEWEST_CARDS,
    solver_pb2.DISCARD_OBJECTIVE_FEWEST_CARDS: DiscardObjective.FEWEST_CARDS,
    solver_pb2.DISCARD_OBJECTIVE_LEAST_VALUE: DiscardObjective.LEAST_VALUE,
}

ReasonToStop = Callable[[], solver_pb2.StopReason.ValueType | None]
"""Polled every few milliseconds of a search. It may block, which pauses the search."""


class Service:
    """Each method takes a request and returns a response, or raises InputError."""

    @cached_property
    def _solver(self) -> "Solver":
        from regicide_solver.solver import Solver  # Loads Numba, which discard plans do not need.

        return Solver()

    def warm_up(self) -> None:
        """Do now the loading and compiling that the first calls would otherwise wait for."""
        from regicide_server.wire import review  # Loads Numba.

        self._solver.warm_up()
        review.warm_up()
        analysis.warm_up()
        self.plan_discard(solver_pb2.PlanDiscardRequest(hand=["2C", "3C"], attack=2))

    def recommend(
        self,
        request: solver_pb2.RecommendRequest,
        reason_to_stop: ReasonToStop = lambda: None,
        spare_threads: Callable[[], int] | None = None,
    ) -> solver_pb2.RecommendResponse:
        question, stop = read_question(request), _Stop(reason_to_stop)
        if question.position is None:
            return write_advice(question, question.already_won(), None)
        with naming_the_state():
            advice = self._solver.recommend(
                question.position,
                **question.options,
                should_stop=stop.is_due,
                spare_threads=spare_threads,
            )
        return write_advice(question, advice, stop.reason)

    def stream_recommend(
        self,
        request: solver_pb2.StreamRecommendRequest,
        reason_to_stop: ReasonToStop = lambda: None,
        spare_threads: Callable[[], int] | None = None,
    ) -> Generator[solver_pb2.StreamRecommendResponse, None, None]:
        """All the work, checks included, is done while the next response is being asked for."""
        question, stop = read_question(request), _Stop(reason_to_stop)
        if question.position is None:
            yield write_progress(question, question.already_won(), None)
            return
        with naming_the_state():
            stream = self._solver.stream(
                question.position,
                **question.options,
                should_stop=stop.is_due,
                spare_threads=spare_threads,
            )
        with closing(stream):
            for advice in stream:
                yield write_progress(question, advice, stop.reason)

    def analyze_deal(
        self, request: analysis_pb2.AnalyzeDealRequest, reason_to_stop: ReasonToStop = lambda: None
    ) -> Generator[analysis_pb2.AnalyzeDealResponse, None, None]:
        return analysis.analyze_deal(request, reason_to_stop)

    def review_game(
        self, request: solver_pb2.ReviewGameRequest, reason_to_stop: ReasonToStop = lambda: None
    ) -> Generator[solver_pb2.ReviewGameResponse, None, None]:
        from regicide_server.wire import review  # Loads Numba.

        return review.review_game(self._solver, request, _Stop(reason_to_stop).is_due)

    def plan_discard(
        self, request: solver_pb2.PlanDiscardRequest
    ) -> solver_pb2.PlanDiscardResponse:
        plans = plan_discard(
            read_cards(request.hand, "hand"),
            request.attack,
            keep=read_cards(request.keep, "keep"),
            objective=read_enum(request.objective, DISCARD_OBJECTIVES, "objective"),
            max_plans=request.max_plans if request.HasField("max_plans") else DEFAULT_MAX_PLANS,
        )
        return write_plans(plans)


class _Stop:
    """Remembers why a search was stopped, since the solver asks only whether to stop."""

    def __init__(self, reason_to_stop: ReasonToStop) -> None:
        self._reason_to_stop = reason_to_stop
        self.reason: solver_pb2.StopReason.ValueType | None = None

    def is_due(self) -> bool:
        self.reason = self._reason_to_stop()
        return self.reason is not None
