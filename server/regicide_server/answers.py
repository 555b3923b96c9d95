"""From the solver's answers to the API's responses."""

from collections.abc import Sequence
from dataclasses import asdict

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_engine import Move
from regicide_server.fields import write_cards
from regicide_solver.advice import Advice, Recommendation, StopReason
from regicide_solver.planner import DiscardPlan


def write_advice(
    advice: Advice, interruption: solver_pb2.StopReason.ValueType | None
) -> solver_pb2.RecommendResponse:
    """`interruption` is why the caller would have stopped the search, which the solver omits."""
    stats = advice.stats
    stop_reason = (
        interruption or solver_pb2.STOP_REASON_UNSPECIFIED
        if stats.stop_reason is StopReason.INTERRUPTED
        else solver_pb2.StopReason.Value(f"STOP_REASON_{stats.stop_reason.name}")
    )
    return solver_pb2.RecommendResponse(
        recommendations=map(_write_recommendation, advice.recommendations),
        warnings=advice.warnings,
        stats=solver_pb2.SearchStats(
            simulations=stats.simulations, stop_reason=stop_reason, seed=stats.seed
        ),
    )


def write_plans(plans: Sequence[DiscardPlan]) -> solver_pb2.PlanDiscardResponse:
    return solver_pb2.PlanDiscardResponse(
        payable=bool(plans),
        plans=(
            solver_pb2.DiscardPlan(cards=write_cards(plan.cards), value=plan.value)
            for plan in plans
        ),
    )


def _write_recommendation(recommendation: Recommendation) -> solver_pb2.Recommendation:
    return solver_pb2.Recommendation(
        move=_write_move(recommendation.move),
        win_probability=recommendation.win_probability,
        visits=recommendation.visits,
        planned_discard=write_cards(recommendation.planned_discard),
        effects=game_pb2.Effects(**asdict(recommendation.effects)),
    )


def _write_move(move: Move) -> game_pb2.Move:
    return game_pb2.Move(
        kind=game_pb2.MoveKind.Value(f"MOVE_KIND_{move.kind.name}"),
        cards=write_cards(move.cards),
        next_player=move.next_player,
    )
