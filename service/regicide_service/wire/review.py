"""review.proto: the findings of a game's review."""

from dataclasses import asdict

from regicide_api.v1 import game_pb2, review_pb2, solver_pb2
from regicide_service.wire.game import fill_effects, write_move, write_state
from regicide_service.wire.reasons import fill_explanation
from regicide_solver.advice import Recommendation
from regicide_solver.review.findings import Decision, Summary, Swing, medal_chances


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
        stake=review_pb2.Stake.Value(f"STAKE_{decision.stake.name}"),
        stake_lost=decision.stake_lost,
        medal_points_lost=decision.medal_points_lost,
        usual_loss=decision.usual_loss,
        played_prospects=_write_prospects(decision.played),
        best_prospects=_write_prospects(decision.best),
    )
    if decision.explanation is not None:
        fill_explanation(message.explanation, decision.explanation)
    fill_effects(message.played_effects, decision.played.effects)
    fill_effects(message.best_effects, decision.best.effects)
    return message


def _write_prospects(advised: Recommendation) -> review_pb2.Prospects | None:
    if advised.medals is None:
        return None
    gold, silver, win = medal_chances(advised.medals)
    return review_pb2.Prospects(gold=gold, silver=silver, win=min(win, 1.0))


def _write_swing(swing: Swing) -> review_pb2.Swing:
    causes = review_pb2.Luck(**asdict(swing.by_cause))
    return review_pb2.Swing(
        turn=swing.turn, change=swing.change, events=swing.events, by_cause=causes
    )


def _write_summary(summary: Summary) -> review_pb2.ReviewSummary:
    ends = summary.estimated_level_range
    return review_pb2.ReviewSummary(
        outcome=review_pb2.GameOutcome.Value(f"GAME_OUTCOME_{summary.outcome.name}"),
        enemies_defeated=summary.enemies_defeated,
        jesters_used=summary.jesters_used,
        start_probability=summary.start_probability,
        final_probability=summary.final_probability,
        skill=summary.skill,
        luck=summary.luck,
        swings=map(_write_swing, summary.swings),
        worst_turn=summary.worst_turn,
        cut_short=summary.interrupted,
        warnings=summary.warnings,
        seed=summary.seed,
        estimated_level=summary.estimated_level,
        estimated_level_range=None if ends is None else review_pb2.LevelRange(**asdict(ends)),
        levels=game_pb2.Levels(**asdict(summary.levels)),
        luck_by_cause=review_pb2.Luck(**asdict(summary.luck_by_cause)),
    )
