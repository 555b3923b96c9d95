"""`ReviewGame`, from request to responses."""

from collections.abc import Callable, Generator

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_engine import InputError, Record
from regicide_engine.errors import within
from regicide_server.wire.fields import read_enum, read_optional
from regicide_server.wire.moves import fill_effects, write_move
from regicide_server.wire.questions import OBJECTIVES, read_limit
from regicide_server.wire.record import read_record
from regicide_server.wire.states import write_state
from regicide_solver.review import Decision, Summary, stream_review
from regicide_solver.solver import Solver

_WARM_UP_RECORD = "hand=2C,10S enemy=JH\nplay 2C"


def warm_up() -> None:
    """Compiles and loads the code that follows a record."""
    Record.parse(_WARM_UP_RECORD).position()


def review_game(
    solver: Solver, request: solver_pb2.ReviewGameRequest, should_stop: Callable[[], bool]
) -> Generator[solver_pb2.ReviewGameResponse, None, None]:
    """All the work, checks included, is done while the next response is being asked for."""
    if not request.HasField("record"):
        raise InputError("record", "is required")
    with within("record"):
        record = read_record(request.record)
    for finding in stream_review(
        solver,
        record,
        limit=read_limit(request.limit),
        objective=read_enum(request.objective, OBJECTIVES, "objective"),
        seed=read_optional(request, "seed"),
        should_stop=should_stop,
    ):
        if isinstance(finding, Decision):
            yield solver_pb2.ReviewGameResponse(decision=_write_decision(finding))
        else:
            yield solver_pb2.ReviewGameResponse(summary=_write_summary(finding))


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
