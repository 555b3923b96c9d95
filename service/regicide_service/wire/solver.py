"""solver.proto: requests for advice and for discard plans, and their responses."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from google.protobuf.message import Message

from regicide_api.v1 import game_pb2, record_pb2, solver_pb2
from regicide_engine import InputError, Position
from regicide_engine.errors import NotYourTurnError, nested, within
from regicide_engine.position.view import view_of
from regicide_engine.record.fields import seat_name
from regicide_service.context import Context
from regicide_service.wire.fields import read_enum, read_limit, read_optional, write_cards
from regicide_service.wire.game import fill_effects, fill_move, read_moves, read_state, write_state
from regicide_service.wire.reasons import fill_explanation
from regicide_service.wire.record import read_record
from regicide_solver.advice import (
    DEFAULT_TOP,
    MAX_NAMED_MOVES,
    Advice,
    Objective,
    Recommendation,
    StopReason,
)
from regicide_solver.levels import ADVISED, Levels, checked_level
from regicide_solver.planner import DiscardObjective, DiscardPlan
from regicide_solver.search.options import Options

OBJECTIVES = {
    solver_pb2.OBJECTIVE_UNSPECIFIED: Objective.WIN,
    solver_pb2.OBJECTIVE_WIN: Objective.WIN,
    solver_pb2.OBJECTIVE_SILVER: Objective.SILVER,
    solver_pb2.OBJECTIVE_GOLD: Objective.GOLD,
    solver_pb2.OBJECTIVE_BEST_MEDAL: Objective.BEST_MEDAL,
}
DISCARD_OBJECTIVES = {
    solver_pb2.DISCARD_OBJECTIVE_UNSPECIFIED: DiscardObjective.FEWEST_CARDS,
    solver_pb2.DISCARD_OBJECTIVE_FEWEST_CARDS: DiscardObjective.FEWEST_CARDS,
    solver_pb2.DISCARD_OBJECTIVE_LEAST_VALUE: DiscardObjective.LEAST_VALUE,
}

_STOP_REASONS: dict[StopReason, solver_pb2.StopReason.ValueType] = {
    reason: solver_pb2.StopReason.Value(f"STOP_REASON_{reason.name}")
    for reason in StopReason
    if reason is not StopReason.INTERRUPTED  # The context says why.
}
_STATE_FIELDS = game_pb2.GameState.DESCRIPTOR.fields_by_name

AdviceRequest = solver_pb2.RecommendRequest | solver_pb2.StreamRecommendRequest
Response = TypeVar("Response", solver_pb2.RecommendResponse, solver_pb2.StreamRecommendResponse)


@dataclass(slots=True)
class AdviceQuery:
    position: Position | None
    """None if a record ends in a win."""
    options: Options
    record_notes: tuple[str, ...] | None
    """What a record leaves unknown. None if the request has a state."""

    def warnings(self, advice: Advice) -> tuple[str, ...]:
        """A record's notes replace those on its state, whose fields the client did not write."""
        if self.record_notes is None or self.position is None:
            return advice.warnings
        _, assumed = view_of(self.position)
        return (*self.record_notes, *(text for text in advice.warnings if text not in assumed))


def read_query(request: AdviceRequest, context: Context) -> AdviceQuery:
    options = Options(
        limit=read_limit(request.limit),
        top=request.top if request.HasField("top") else DEFAULT_TOP,
        objective=read_enum(request.objective, OBJECTIVES, "objective"),
        seed=read_optional(request, "seed"),
        moves=read_moves(request.moves, "moves", MAX_NAMED_MOVES),
        levels=read_levels(request, "levels") or ADVISED,
        unaided_levels=read_levels(request, "unaided_levels"),
        explain=request.explain,
        threads=request.threads if request.HasField("threads") else 1,
        should_stop=context.should_stop,
        spare_threads=lambda: context.spare_threads(request.threads - 1),
    )
    if request.HasField("record"):
        if request.HasField("state"):
            raise InputError("record", "give either this or state")
        with within("record"):
            return _about_record(request.record, options)
    if not request.HasField("state"):
        raise InputError("state", "is required, unless a record is given")
    with within("state"):
        return AdviceQuery(read_state(request.state), options, None)


def read_levels(request: Message, field: str) -> Levels | None:
    if not request.HasField(field):
        return None
    given = getattr(request, field).ListFields()
    return Levels(**{of.name: checked_level(level, f"{field}.{of.name}") for of, level in given})


@contextmanager
def naming_the_state() -> Iterator[None]:
    """The solver names the position's fields without their parent."""
    try:
        yield
    except InputError as error:
        if re.split(r"[.\[]", error.field)[0] not in {"", *_STATE_FIELDS}:
            raise
        raise nested("state", error) from None


def _about_record(message: record_pb2.GameRecord, options: Options) -> AdviceQuery:
    record = read_record(message)
    from regicide_engine.record.follower import Follower  # Loads Numba, unlike discard plans.

    follower = Follower(record)
    follower.check_complete()
    moment = follower.now
    if moment.is_won:
        return AdviceQuery(None, options, ())
    if moment.seat:
        over = record.lost or moment.is_over
        cause = "the game is lost" if over else "there is advice only for your own"
        raise NotYourTurnError("", f"ends on {seat_name(moment.seat)}'s turn, and {cause}")
    return AdviceQuery(moment.position(), options, follower.notes)


def fill_already_won(response: Response, query: AdviceQuery) -> Response:
    response.warnings.append("No move to make: the game is won.")
    response.stats.seed = query.options.seed or 0
    return _ended_by(solver_pb2.STOP_REASON_NO_LEGAL_MOVE, response)


def fill_advice(
    response: Response, query: AdviceQuery, advice: Advice, context: Context
) -> Response:
    """In place, since a message that is built from others copies each of them."""
    for recommendation in advice.recommendations:
        _fill_recommendation(response.recommendations.add(), recommendation)
    if advice.explanation is not None:
        fill_explanation(response.explanation, advice.explanation)
    response.warnings.extend(query.warnings(advice))
    if query.record_notes is not None and query.position is not None:
        response.state.CopyFrom(write_state(query.position))
    stats = response.stats
    stats.simulations, stats.seed = advice.stats.simulations, advice.stats.seed
    return _ended_by(context.stop_reason or _STOP_REASONS[advice.stats.stop_reason], response)


def _ended_by(reason: solver_pb2.StopReason.ValueType, response: Response) -> Response:
    response.stats.stop_reason = reason
    if isinstance(response, solver_pb2.StreamRecommendResponse):
        response.final = reason != solver_pb2.STOP_REASON_NOT_STOPPED
    return response


def _fill_recommendation(message: solver_pb2.Recommendation, advised: Recommendation) -> None:
    message.win_probability, message.visits = advised.win_probability, advised.visits
    message.tied = advised.tied
    if advised.unaided_probability is not None:
        message.unaided_probability = advised.unaided_probability
    if advised.planned_discard:
        message.planned_discard.extend(write_cards(advised.planned_discard))
    span = message.win_range
    span.SetInParent()
    span.low, span.high = advised.win_range.low, advised.win_range.high
    if (chances := advised.medals) is not None:
        medals = message.medals
        medals.SetInParent()
        medals.gold, medals.silver, medals.bronze = chances.gold, chances.silver, chances.bronze
    fill_move(message.move, advised.move)
    fill_effects(message.effects, advised.effects)


def write_plans(plans: Sequence[DiscardPlan]) -> solver_pb2.PlanDiscardResponse:
    written = [solver_pb2.DiscardPlan(cards=write_cards(p.cards), value=p.value) for p in plans]
    return solver_pb2.PlanDiscardResponse(payable=bool(plans), plans=written)
