"""review.proto: a request for a game's review, and its findings."""

from typing import Any

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_engine import InputError
from regicide_service.wire.fields import read_fields, read_limit, write
from regicide_service.wire.game import read_levels, write_state
from regicide_service.wire.record import read_record
from regicide_solver.advice import Objective, Recommendation
from regicide_solver.review.findings import Decision, Summary, medal_chances


def read_review(request: solver_pb2.ReviewGameRequest) -> dict[str, Any]:
    """The keyword arguments of `stream_review`."""
    if not request.HasField("record"):
        raise InputError("record", "is required")
    given = read_fields(
        request,
        record=read_record,
        other_records=read_record,
        objective=Objective,
        levels=read_levels,
    )
    return given | {"limit": read_limit(request.limit)}


def write_finding(finding: Decision | Summary) -> solver_pb2.ReviewGameResponse:
    if isinstance(finding, Decision):
        return solver_pb2.ReviewGameResponse(decision=_write_decision(finding))
    summary = write(review_pb2.ReviewSummary, finding, cut_short=finding.interrupted)
    return solver_pb2.ReviewGameResponse(summary=summary)


def _write_decision(decision: Decision) -> review_pb2.Decision:
    played, best = decision.played, decision.best
    return write(
        review_pb2.Decision,
        decision,
        state=write_state(decision.position),
        played=played.move,
        played_probability=played.win_probability,
        played_effects=played.effects,
        played_prospects=_write_prospects(played),
        best=best.move,
        best_probability=best.win_probability,
        best_effects=best.effects,
        best_prospects=_write_prospects(best),
    )


def _write_prospects(advised: Recommendation) -> review_pb2.Prospects | None:
    if advised.medals is None:
        return None
    gold, silver, win = medal_chances(advised.medals)
    return review_pb2.Prospects(gold=gold, silver=silver, win=min(win, 1.0))
