"""From the solver's answers to the API's responses."""

from collections.abc import Sequence
from typing import TypeAlias

from regicide_api.v1 import solver_pb2
from regicide_server.wire.fields import write_cards
from regicide_server.wire.moves import fill_effects, fill_move
from regicide_server.wire.questions import Question
from regicide_server.wire.states import write_state
from regicide_solver.advice import Advice, Recommendation, StopReason
from regicide_solver.planner import DiscardPlan

Interruption: TypeAlias = solver_pb2.StopReason.ValueType | None
"""Why the caller stopped the search, which the solver does not know."""

_STOP_REASONS: dict[StopReason, solver_pb2.StopReason.ValueType] = {
    reason: solver_pb2.StopReason.Value(f"STOP_REASON_{reason.name}")
    for reason in StopReason
    if reason is not StopReason.INTERRUPTED
}


def write_advice(
    question: Question, advice: Advice, interruption: Interruption
) -> solver_pb2.RecommendResponse:
    response = solver_pb2.RecommendResponse()
    _fill_advice(response, question, advice, interruption)
    return response


def write_progress(
    question: Question, advice: Advice, interruption: Interruption
) -> solver_pb2.StreamRecommendResponse:
    response = solver_pb2.StreamRecommendResponse(final=advice.final)
    _fill_advice(response, question, advice, interruption)
    return response


def write_plans(plans: Sequence[DiscardPlan]) -> solver_pb2.PlanDiscardResponse:
    return solver_pb2.PlanDiscardResponse(
        payable=bool(plans),
        plans=(
            solver_pb2.DiscardPlan(cards=write_cards(plan.cards), value=plan.value)
            for plan in plans
        ),
    )


def _fill_advice(
    response: solver_pb2.RecommendResponse | solver_pb2.StreamRecommendResponse,
    question: Question,
    advice: Advice,
    interruption: Interruption,
) -> None:
    """In place, since a message that is built from others copies each of them."""
    for recommendation in advice.recommendations:
        _fill_recommendation(response.recommendations.add(), recommendation)
    response.warnings.extend(question.warnings(advice))
    if question.record_notes is not None and question.position is not None:
        response.state.CopyFrom(write_state(question.position))
    stats = response.stats
    stats.simulations, stats.seed = advice.stats.simulations, advice.stats.seed
    stats.stop_reason = interruption or _STOP_REASONS[advice.stats.stop_reason]


def _fill_recommendation(message: solver_pb2.Recommendation, advised: Recommendation) -> None:
    message.win_probability, message.visits = advised.win_probability, advised.visits
    message.planned_discard.extend(write_cards(advised.planned_discard))
    message.win_range.SetInParent()
    message.win_range.low, message.win_range.high = advised.win_range.low, advised.win_range.high
    if (chances := advised.medals) is not None:
        medals = message.medals
        medals.SetInParent()
        medals.gold, medals.silver, medals.bronze = chances.gold, chances.silver, chances.bronze
    fill_move(message.move, advised.move)
    fill_effects(message.effects, advised.effects)
