"""review.proto: the findings of a game's review."""

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_server.wire.game import fill_effects, write_move, write_state
from regicide_solver.review import Decision, Summary


def write_finding(finding: Decision | Summary) -> solver_pb2.ReviewGameResponse:
    if isinstance(finding, Decision):
        return solver_pb2.ReviewGameResponse(decision=_write_decision(finding))
    return solver_pb2.ReviewGameResponse(summary=_write_summary(finding))


def _write_decision(decision: Decision) -> review_pb2.Decision:
    message = review_pb2.Decision(
        turn=decision.turn,
        played=write_move(decision.played.move),
        best=write_move(decision.best.move),
        loss=decision.loss,
        grade=review_pb2.Grade.Value(f"GRADE_{decision.grade.name}"),
        reasons=decision.reasons,
        played_probability=decision.played.win_probability,
        best_probability=decision.best.win_probability,
        noise=decision.noise,
        state=write_state(decision.position),
        decisions_left=decision.decisions_left,
    )
    fill_effects(message.played_effects, decision.played.effects)
    fill_effects(message.best_effects, decision.best.effects)
    return message


def _write_summary(summary: Summary) -> review_pb2.ReviewSummary:
    return review_pb2.ReviewSummary(
        outcome=review_pb2.GameOutcome.Value(f"GAME_OUTCOME_{summary.outcome.name}"),
        enemies_defeated=summary.enemies_defeated,
        jesters_used=summary.jesters_used,
        start_probability=summary.start_probability,
        final_probability=summary.final_probability,
        skill=summary.skill,
        luck=summary.luck,
        swings=(
            review_pb2.Swing(turn=swing.turn, change=swing.change, events=swing.events)
            for swing in summary.swings
        ),
        worst_turn=summary.worst_turn,
        cut_short=summary.interrupted,
        warnings=summary.warnings,
        seed=summary.seed,
    )
